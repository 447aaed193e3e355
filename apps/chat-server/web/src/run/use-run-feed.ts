import { type Trace, traceRun } from "@fanmeter/analysis";
import { type RunEvent, type RunTree, TreeFold } from "@fanmeter/events";
import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from "react";
import { followRun } from "../api/follow-run.js";
import { useClient, useRefresh } from "../api/queries.js";
import type { Run } from "../api/types.js";

export interface RunFeed {
	/** Undefined until the events that were stored when the run was listed have all arrived. */
	tree: RunTree | undefined;
	trace: Trace | undefined;
	trouble: Error | null;
}

export const isUnfinished = ({ status }: Run): boolean => status === "queued" || status === "running";

/** Follows a run while the tab is in view. A browser allows six connections to a host, across all its tabs. */
export function useRunFeed(run: Run | undefined): RunFeed {
	const [client, queries, refresh] = [useClient(), useQueryClient(), useRefresh()];
	const id = run?.id;
	const { data: tree } = useQuery<RunTree>({ queryKey: ["tree", id], queryFn: skipToken, structuralSharing: false });
	const [trouble, setTrouble] = useState<Error | null>(null);
	const progress = useMemo(() => ({ id, fold: new TreeFold(), seq: 0 }), [id]);
	const wanted = useVisible() && (tree?.status ?? "running") === "running";
	const listedSeq = useEffectEvent(() => run?.last_seq ?? 0);
	const onEnd = useEffectEvent(() => run && isUnfinished(run) && refresh());
	// A run's cap is set when it starts, and only the listing has it.
	const onStart = useEffectEvent(() => run?.status === "queued" && refresh());

	useEffect(() => {
		if (!progress.id || !wanted) return;
		const key = ["tree", progress.id];
		const stop = new AbortController();
		// Part of the history would show too low a cost, so nothing is drawn until the replay has caught up.
		const drawFrom = Math.max(listedSeq(), queries.getQueryData<RunTree>(key)?.last_seq ?? 0);
		let timer: number | undefined;
		const draw = (): void => {
			clearTimeout(timer);
			timer = undefined;
			queries.setQueryData(key, progress.fold.tree());
		};
		const onEvent = (event: RunEvent): void => {
			progress.fold.add(event);
			progress.seq = event.seq;
			if (event.type === "run.started") onStart();
			if (event.type === "run.finished") {
				draw();
				onEnd();
			} else if (event.seq >= drawFrom) {
				timer ??= window.setTimeout(draw, drawDelayMs(queries.getQueryData(key)));
			}
		};
		const follower = { afterSeq: progress.seq, signal: stop.signal, onEvent, onTrouble: setTrouble };
		followRun(client, progress.id, follower).catch((error) => {
			setTrouble(error);
			onEnd();
		});
		return () => {
			stop.abort();
			if (timer !== undefined) draw();
			setTrouble(null);
		};
	}, [client, queries, progress, wanted]);
	const trace = useMemo(() => tree && traceRun(tree), [tree]);
	return { tree, trace, trouble };
}

/** Drawing takes time in proportion to the tree, so a large one is drawn less often. */
function drawDelayMs(tree: RunTree | undefined): number {
	return 40 + (tree?.requests.length ?? 0) / 10;
}

function watchVisibility(onChange: () => void): () => void {
	document.addEventListener("visibilitychange", onChange);
	return () => document.removeEventListener("visibilitychange", onChange);
}

function useVisible(): boolean {
	return useSyncExternalStore(watchVisibility, () => !document.hidden);
}
