import type { Trace } from "@fanmeter/analysis";
import { formatLimit } from "@fanmeter/metering/figures";
import { RunView, type RunViewProps } from "@fanmeter/viewer";
import type { ReactNode } from "react";
import { HISTORY_CUT } from "../../../src/turn/outcome.js";
import { Refusal } from "../api/client.js";
import type { Run } from "../api/types.js";
import { StopButton } from "../chat/run-buttons.js";
import { TurnStatus } from "../chat/turn-status.js";
import { ExportButton } from "../ui/export-button.js";
import { Markdown } from "../ui/markdown.js";
import { Meter } from "../ui/meter.js";
import { Notice } from "../ui/notice.js";
import { useNow } from "./use-now.js";
import { isUnfinished, type RunFeed } from "./use-run-feed.js";

interface Props extends Pick<RunViewProps, "focus"> {
	run: Run & { number: number };
	feed: RunFeed;
	/** For when the message box, and its own stop button, are out of sight. */
	canStop: boolean;
	/** The reader has pressed something in it. */
	onUse(): void;
}

export function RunPanel({ run, feed: { trace, trouble }, canStop, focus, onUse }: Props): ReactNode {
	return (
		<section className="run-panel" aria-label="Agents" onFocus={onUse}>
			<header className="bar">
				<h2>Turn {run.number}</h2>
				<span className="facts">
					<TurnStatus run={run} />
					{run.simulated && <span>simulated</span>}
				</span>
				{canStop && isUnfinished(run) && <StopButton runId={run.id} />}
				<ExportButton kind="run" id={run.id} />
			</header>
			{trouble instanceof Refusal && <Notice tone="warning">The agents are not updating. {trouble.message}</Notice>}
			{trace ? (
				<RunDetail run={run} trace={trace} focus={focus} />
			) : (
				<p className="splash">{run.status === "queued" ? "Agents appear when this turn starts." : "Loading…"}</p>
			)}
		</section>
	);
}

function RunDetail({ run, trace, focus }: Pick<Props, "run" | "focus"> & { trace: Trace }): ReactNode {
	const now = useNow(trace.runs[0]?.status === "running" ? 250 : null);
	const { max_usd, outcome } = run;
	const warnings = [...new Set(trace.warnings.flatMap(({ code, message }) => (code === HISTORY_CUT ? [] : message)))];
	const cap = max_usd !== null && (
		<>
			<Meter spent={trace.total.cost_usd} limit={max_usd} /> {formatLimit(max_usd)} cap
		</>
	);
	return (
		<>
			{warnings.length > 0 && (
				<Notice tone="warning" quiet>
					{warnings.at(-1)} {warnings.length > 1 && `(and ${warnings.length - 1} earlier, in the export)`}
				</Notice>
			)}
			<RunView
				trace={trace}
				now={now}
				costNote={cap}
				focus={focus}
				delegations={outcome?.delegations ?? undefined}
				renderActions={({ id, origin, status }) =>
					origin === "delegation" &&
					status === "running" &&
					isUnfinished(run) && <StopButton runId={run.id} agentId={id} label="Stop this subagent" />
				}
				renderText={(text) => <Markdown text={text} />}
			/>
		</>
	);
}
