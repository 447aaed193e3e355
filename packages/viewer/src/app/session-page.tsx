import { formatBucketCost, formatMoment, shorten } from "@fanmeter/metering/figures";
import { type ReactNode, useContext, useMemo } from "react";
import { useKept } from "../parts/kept.js";
import { Headline, Section, SimulationNotice, Warnings } from "../parts/layout.js";
import { Addresses, type Place } from "../parts/links.js";
import { inertLine } from "../parts/text.js";
import { AgentTree } from "../run/agent-tree.js";
import { RunFigures } from "../run/run-figures.js";
import type { TreeProps } from "../run/tree-frame.js";
import { MainContexts } from "../session/context.js";
import { DelegationSection } from "../session/delegations.js";
import { Endings, HeldUp } from "../session/findings.js";
import { listCalls } from "../session/lists.js";
import { CostSection, ToolSection } from "../session/spending.js";
import { WhySection } from "../session/why.js";
import { Crumbs } from "./crumbs.js";
import { chooseInAddress, useArrival } from "./place.js";
import { type SessionProps, useSession } from "./use-session.js";

export function SessionPage({ place, ...props }: SessionProps & { place: Place }): ReactNode {
	const { trace, subagentSpend, bill } = props.answer;
	const { title, runs, agents, now } = useSession(props);
	const calls = useMemo(() => listCalls(runs), [runs]);
	const live = now !== undefined;
	const { project, source, started_at } = trace.runs[0] ?? {};
	const costNote = subagentSpend.messages > 0 && `Subagents: ${formatBucketCost(subagentSpend)}`;
	useArrival(shorten(title, 60));
	return (
		<>
			<Crumbs trail={[{ to: {}, name: "History" }]} here="Session" />
			<SimulationNotice simulated={[trace.simulated]} />
			<Headline>{shorten(title, 110)}</Headline>
			<p className="facts">
				{live && <span className="live">Live</span>}
				{started_at ? <span>{formatMoment(started_at)}</span> : null}
				{project && <span>{inertLine(project)}</span>}
				{source && <span>{inertLine(source)}</span>}
				<code>{inertLine(props.id)}</code>
			</p>
			<Endings runs={trace.runs.filter(({ status }) => status !== "running" && status !== "unknown")} />
			<RunFigures runs={runs} total={trace.total} costNote={costNote} />
			<WhySection trace={trace} bill={bill} calls={calls} choice={chooseInAddress(place)} />
			<MainContexts runs={runs} />
			{runs.map((run, index) => (
				<Section key={run.activity.run.root_id ?? index} title={runs.length > 1 ? `Run ${index + 1}` : "Agents"}>
					<HeldUp runs={[run]} />
					<Tree {...run} now={now} />
				</Section>
			))}
			<DelegationSection delegations={trace.delegations ?? []} agents={agents} />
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
