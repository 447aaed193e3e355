import type { RunTree } from "@fanmeter/events";
import { type ReactNode, useMemo, useReducer, useState } from "react";
import { useInterval } from "usehooks-ts";
import { Refusal } from "../api/client.js";
import { useClient, useConnected } from "../api/queries.js";
import type { Run } from "../api/types.js";
import { StopButton } from "../chat/stop-button.js";
import { ExportButton } from "../ui/export-button.js";
import { Notice } from "../ui/notice.js";
import { StatusLabel } from "../ui/status.js";
import { activityByAgent, Clock, overlapOf } from "./activity.js";
import { AgentDetail } from "./agent-detail.js";
import { AgentTree } from "./agent-tree.js";
import { RunFigures } from "./run-figures.js";
import { isUnfinished, type RunFeed } from "./use-run-feed.js";

interface Props {
	run: Run & { number: number };
	feed: RunFeed;
	/** For when the message box, and its own stop button, are out of sight. */
	canStop: boolean;
}

export function RunPanel({ run, feed: { tree, trouble }, canStop }: Props): ReactNode {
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
			{tree ? (
				<RunDetail tree={tree} maxUsd={run.max_usd} />
			) : (
				<p className="splash">{run.status === "queued" ? "Agents appear when this turn starts." : "Loading…"}</p>
			)}
		</section>
	);
}

function RunDetail({ tree, maxUsd }: { tree: RunTree; maxUsd: number | null }): ReactNode {
	const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
	const connected = useConnected();
	useInterval(tick, tree.status === "running" && connected ? 250 : null);
	const clock = new Clock(tree, useClient().now());
	const agents = useMemo(() => activityByAgent(tree), [tree]);
	const overlap = overlapOf(tree.requests.map((request) => clock.span(request)));
	const [selectedId, select] = useState<string>();
	const selected = agents.get(selectedId ?? tree.agents[0]?.id ?? "");
	const warnings = [...new Set(tree.warnings.map(({ message }) => message))];
	return (
		<>
			<RunFigures tree={tree} clock={clock} overlap={overlap} maxUsd={maxUsd} />
			{warnings.length > 0 && (
				<Notice tone="warning" quiet>
					{warnings.at(-1)} {warnings.length > 1 && `(and ${warnings.length - 1} earlier, in the export)`}
				</Notice>
			)}
			{selected && (
				<>
					<AgentTree agents={agents} clock={clock} overlap={overlap} selectedId={selected.agent.id} onSelect={select} />
					<AgentDetail key={selected.agent.id} activity={selected} clock={clock} />
				</>
			)}
		</>
	);
}
