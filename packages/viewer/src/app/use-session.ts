import type { Trace } from "@fanmeter/analysis";
import { useMemo } from "react";
import { firstLine } from "../parts/text.js";
import { Clock } from "../run/clock.js";
import type { TreeProps } from "../run/tree-frame.js";
import { listActivities } from "../session/lists.js";
import type { ProgressAnswer, SessionAnswer } from "./api.js";
import { catchUp } from "./progress.js";
import { useNow } from "./use-now.js";

export interface SessionProps {
	id: string;
	whole: SessionAnswer;
	progress: ProgressAnswer;
	/** False once the server has stopped answering, when nothing is known to be running. */
	isCurrent: boolean;
}

interface Session {
	title: string;
	trace: Trace;
	runs: TreeProps[];
	/** Given while it is running. */
	now: number | undefined;
}

export function useSession({ id, whole, progress, isCurrent }: SessionProps): Session {
	const trace = useMemo(() => catchUp(whole, progress), [whole, progress]);
	const isRunning = isCurrent && trace.runs.some(({ status }) => status === "running");
	// A tick goes through every request, and a second is less than a pixel of a long session.
	const time = useNow(isRunning ? Math.max(1000, trace.requests.length) : null);
	const now = isRunning ? time : undefined;
	const activities = useMemo(() => listActivities(trace), [trace]);
	const runs = useMemo(
		() => activities.map((activity) => ({ activity, clock: new Clock(activity, now) })),
		[activities, now],
	);
	return { title: firstLine(trace.runs[0]?.title ?? "") || `Session ${id}`, trace, runs, now };
}
