import { formatBucketCost, formatMoment, shorten } from "@fanmeter/metering/figures";
import { type ReactNode, useContext, useMemo } from "react";
import { useKept } from "../parts/kept.js";
import { Headline, Section, SimulationNotice, Warnings } from "../parts/layout.js";
import { Addresses, type Place } from "../parts/links.js";
import { inertLine } from "../parts/text.js";
import { AgentTree } from "../run/agent-tree.js";
import { Clock } from "../run/clock.js";
import { RunFigures } from "../run/run-figures.js";
import type { TreeProps } from "../run/tree-frame.js";
import { MainContexts } from "../session/context.js";
import { DelegationSection } from "../session/delegations.js";
import { Endings, HeldUp } from "../session/findings.js";
import { listActivities, listCalls } from "../session/lists.js";
import { CostSection, ToolSection } from "../session/spending.js";
import { WhySection } from "../session/why.js";
import type { SessionAnswer } from "./api.js";
import { Crumbs } from "./crumbs.js";
import { chooseInAddress, useArrival } from "./place.js";
import { type SessionProps, useSession } from "./use-session.js";

export function SessionPage({ place, ...props }: SessionProps & { place: Place }): ReactNode {
	const {
		whole,
		progress: { subagentSpend },
	} = props;
	const { title, trace, runs, now } = useSession(props);
	// These go through every step, so they are drawn again only with a new whole trace, and not with each turn.
	const [causes, heldUp, details] = useMemo(() => drawFindings(whole, place), [whole, place]);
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
			{causes}
			{runs.map((run, index) => (
				<Section key={run.activity.run.root_id ?? index} title={runs.length > 1 ? `Run ${index + 1}` : "Agents"}>
					{heldUp[index]}
					<Tree {...run} now={now} />
				</Section>
			))}
			{details}
			<Warnings warnings={trace.warnings} />
		</>
	);
}

function drawFindings({ trace, bill }: SessionAnswer, place: Place): [ReactNode, ReactNode[], ReactNode] {
	const runs = listActivities(trace).map((activity) => ({ activity, clock: new Clock(activity) }));
	const agents = runs.flatMap(({ activity }) => [...activity.agents.values()]);
	const causes = (
		<>
			<WhySection trace={trace} bill={bill} calls={listCalls(runs)} choice={chooseInAddress(place)} />
			<MainContexts runs={runs} />
		</>
	);
	const details = (
		<>
			<DelegationSection delegations={trace.delegations ?? []} agents={agents} />
			<CostSection trace={trace} agents={agents} />
			<ToolSection runs={runs} />
		</>
	);
	return [causes, runs.map((run) => <HeldUp key={run.activity.run.root_id} runs={[run]} />), details];
}

function Tree(props: TreeProps & { now: number | undefined }): ReactNode {
	const [selectedId, select] = useKept<string | undefined>("selected", undefined);
	const address = useContext(Addresses);
	const open = (agent: string): void => {
		location.hash = address?.({ agent }) ?? "";
	};
	return <AgentTree {...props} selectedId={selectedId} onSelect={select} onOpen={open} />;
}
