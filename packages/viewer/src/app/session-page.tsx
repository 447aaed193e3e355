import { formatBucketCost, formatMoment, shorten } from "@fanmeter/metering/figures";
import { type ReactNode, useContext } from "react";
import { useKept } from "../parts/kept.js";
import { Headline, Section, SimulationNotice, Warnings } from "../parts/layout.js";
import { Addresses } from "../parts/links.js";
import { inertLine } from "../parts/text.js";
import { AgentTree } from "../run/agent-tree.js";
import { RunFigures } from "../run/run-figures.js";
import type { TreeProps } from "../run/tree-frame.js";
import { ContextSection } from "../session/context.js";
import { DelegationSection } from "../session/delegations.js";
import { Endings, HeldUp } from "../session/findings.js";
import { CostSection, ToolSection } from "../session/spending.js";
import type { SessionAnswer } from "./api.js";
import { Crumbs } from "./crumbs.js";
import { useArrival } from "./place.js";
import { useSession } from "./use-session.js";

export function SessionPage({ id, answer }: { id: string; answer: SessionAnswer }): ReactNode {
	const { trace, subagentSpend, delegations, rebuilds, live } = answer;
	const { title, runs, agents, now } = useSession(id, answer);
	const { project, source, started_at } = trace.runs[0] ?? {};
	const costNote = subagentSpend.messages > 0 && `Subagents: ${formatBucketCost(subagentSpend)}`;
	useArrival(shorten(title, 60));
	return (
		<>
			<Crumbs trail={[{ to: {}, name: "History" }]} here="Session" />
			<SimulationNotice simulated={[trace.simulated]} />
			<Headline>{shorten(title, 160)}</Headline>
			<p className="facts">
				{live && <span className="live">Live</span>}
				{started_at ? <span>{formatMoment(started_at)}</span> : null}
				{project && <span>{inertLine(project)}</span>}
				{source && <span>{inertLine(source)}</span>}
				<code>{inertLine(id)}</code>
			</p>
			{!live && <Endings runs={trace.runs} />}
			<RunFigures runs={runs} total={trace.total} costNote={costNote} />
			{runs.map((run, index) => (
				<Section key={run.activity.run.root_id ?? index} title={runs.length > 1 ? `Run ${index + 1}` : "Agents"}>
					<HeldUp runs={[run]} />
					<Tree {...run} now={now} />
				</Section>
			))}
			{agents.map(
				(activity) =>
					activity.agent.parent_id === null && (
						<ContextSection
							key={activity.agent.id}
							activity={activity}
							rebuilds={rebuilds}
							simulated={trace.simulated}
						/>
					),
			)}
			<DelegationSection delegations={delegations} agents={agents} />
			<CostSection trace={trace} agents={agents} />
			<ToolSection runs={runs} />
			<Warnings warnings={trace.warnings} />
		</>
	);
}

function Tree(props: TreeProps & { now: number | undefined }): ReactNode {
	const [selectedId, select] = useKept<string | undefined>("selected", undefined);
	const address = useContext(Addresses);
	const open = (agent: string): void => {
		location.hash = address?.({ agent }) ?? "";
	};
	return <AgentTree {...props} selectedId={selectedId} onSelect={select} onOpen={open} />;
}
