import type { Trace } from "@fanmeter/analysis";
import { formatLimit } from "@fanmeter/metering/figures";
import { RunView, type RunViewProps, StatusLabel } from "@fanmeter/viewer";
import { type ReactNode, useReducer } from "react";
import { useInterval } from "usehooks-ts";
import { Refusal } from "../api/client.js";
import { useClient, useConnected } from "../api/queries.js";
import type { Run } from "../api/types.js";
import { StopButton } from "../chat/stop-button.js";
import { ExportButton } from "../ui/export-button.js";
import { Markdown } from "../ui/markdown.js";
import { Meter } from "../ui/meter.js";
import { Notice } from "../ui/notice.js";
import { isUnfinished, type RunFeed } from "./use-run-feed.js";

type Shown = Pick<RunViewProps, "focus" | "delegations">;

interface Props extends Shown {
	run: Run & { number: number };
	feed: RunFeed;
	/** For when the message box, and its own stop button, are out of sight. */
	canStop: boolean;
}

export function RunPanel({ run, feed: { trace, trouble }, canStop, ...shown }: Props): ReactNode {
	return (
		<section className="run-panel" aria-label="Agents">
			<header className="bar">
				<h2>Turn {run.number}</h2>
				<span className="facts">
					<StatusLabel status={run.status} />
					{run.simulated && <span>simulated</span>}
				</span>
				{canStop && isUnfinished(run) && <StopButton runId={run.id} />}
				<ExportButton kind="run" id={run.id} />
			</header>
			{trouble instanceof Refusal && <Notice tone="warning">The agents are not updating. {trouble.message}</Notice>}
			{trace ? (
				<RunDetail trace={trace} maxUsd={run.max_usd} {...shown} />
			) : (
				<p className="splash">{run.status === "queued" ? "Agents appear when this turn starts." : "Loading…"}</p>
			)}
		</section>
	);
}

function RunDetail({ trace, maxUsd, ...shown }: Shown & { trace: Trace; maxUsd: number | null }): ReactNode {
	const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
	const connected = useConnected();
	useInterval(tick, trace.runs[0]?.status === "running" && connected ? 250 : null);
	const now = useClient().now();
	const warnings = [...new Set(trace.warnings.map(({ message }) => message))];
	const cap = maxUsd !== null && (
		<>
			<Meter spent={trace.total.cost_usd} limit={maxUsd} /> {formatLimit(maxUsd)} cap
		</>
	);
	return (
		<>
			{warnings.length > 0 && (
				<Notice tone="warning" quiet>
					{warnings.at(-1)} {warnings.length > 1 && `(and ${warnings.length - 1} earlier, in the export)`}
				</Notice>
			)}
			<RunView trace={trace} now={now} costNote={cap} renderText={(text) => <Markdown text={text} />} {...shown} />
		</>
	);
}
