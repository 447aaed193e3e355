import { formatSpend, plural, shorten } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Excerpt } from "../parts/fold.js";
import { Headline, Section, SimulationNotice } from "../parts/layout.js";
import { StatusLabel } from "../parts/status.js";
import { Table, toColumns } from "../parts/table.js";
import type { AgentActivity } from "../run/activity.js";
import { AgentFacts, AgentTask, findResult } from "../run/agent-detail.js";
import { AgentLink } from "../run/agent-link.js";
import { Bill, RequestTable } from "../run/bill.js";
import { CallList } from "../run/call-list.js";
import { ContextSection } from "../session/context.js";
import { useApi } from "./api.js";
import { Crumbs } from "./crumbs.js";
import { useArrival } from "./place.js";
import { type SessionProps, useSession } from "./use-session.js";

export function AgentPage({ agentId, ...props }: SessionProps & { agentId: string }): ReactNode {
	const { id } = props;
	const session = useSession(props);
	const { trace } = session;
	const run = session.runs.find(({ activity }) => activity.agents.has(agentId));
	const activity = run?.activity.agents.get(agentId);
	useArrival(activity?.label ?? "No such agent");
	const trail = [
		{ to: {}, name: "History" },
		{ to: { session: id }, name: shorten(session.title, 40) },
	];
	if (!run || !activity)
		return (
			<>
				<Crumbs trail={trail} here="Agent" />
				<Headline>This session has no such agent.</Headline>
			</>
		);
	const {
		clock,
		activity: { agents },
	} = run;
	const { agent, label, title, requests, toolCalls } = activity;
	const parent = agents.get(agent.parent_id ?? "");
	const above =
		parent && parent.agent.parent_id !== null ? [{ to: { agent: parent.agent.id }, name: parent.label }] : [];
	return (
		<>
			<Crumbs trail={[...trail, ...above]} here={label} />
			<SimulationNotice simulated={[trace.simulated]} />
			<Headline>{shorten(title, 160)}</Headline>
			<AgentFacts activity={activity} clock={clock} now={session.now} />
			<Section title="Bill">
				<Bill agent={agent} />
			</Section>
			<AgentText session={id} activity={activity} />
			<ContextSection activity={activity} clock={clock} simulated={trace.simulated} />
			{toolCalls.length > 0 && (
				<Section title={plural(toolCalls.length, "tool call")} name="calls">
					<CallList name="calls" calls={toolCalls.map((call) => ({ call, activity, clock }))} />
				</Section>
			)}
			{requests.length > 0 && (
				<Section title={plural(requests.length, "request")} name="requests">
					<RequestTable requests={requests} clock={clock} />
				</Section>
			)}
			<Subagents agents={agent.child_ids.flatMap((child) => agents.get(child) ?? [])} />
		</>
	);
}

/** Its task and its result, which are read from its transcript. */
function AgentText({ session, activity }: { session: string; activity: AgentActivity }): ReactNode {
	const { data, error } = useApi("agent", { session, agent: activity.agent.id });
	if (!data) return <Section title="Task" note={error?.message ?? "Reading the transcript…"} />;
	const whole = { ...activity, agent: { ...activity.agent, ...data } };
	const result = findResult(whole);
	return (
		<>
			{data.goal && (
				<TextSection title="Task">
					<AgentTask activity={whole} />
				</TextSection>
			)}
			{result && (
				<TextSection title={whole.agent.status === "running" ? "Written so far" : "Result"}>
					<Excerpt text={result} />
				</TextSection>
			)}
		</>
	);
}

function TextSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
	return (
		<Section title={title}>
			{/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a long text */}
			<div className="long-text" tabIndex={0}>
				{children}
			</div>
		</Section>
	);
}

function Subagents({ agents }: { agents: AgentActivity[] }): ReactNode {
	if (agents.length === 0) return null;
	return (
		<Section title={plural(agents.length, "subagent")} name="subagents">
			<Table
				label="Subagents"
				columns={toColumns(["Agent", "Status"], ["Cost"])}
				rows={agents}
				cells={(one) => [
					<AgentLink key="agent" activity={one} />,
					<StatusLabel key="status" status={one.agent.status} />,
					formatSpend(one.agent.subtree),
				]}
			/>
		</Section>
	);
}
