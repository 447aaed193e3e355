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
import { ToolCalls } from "../run/tool-calls.js";
import { ContextSection } from "../session/context.js";
import type { SessionAnswer } from "./api.js";
import { Crumbs } from "./crumbs.js";
import { useArrival } from "./place.js";
import { useSession } from "./use-session.js";

export function AgentPage({ id, agentId, answer }: { id: string; agentId: string; answer: SessionAnswer }): ReactNode {
	const { trace, rebuilds } = answer;
	const session = useSession(id, answer);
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
	const result = findResult(activity);
	return (
		<>
			<Crumbs trail={[...trail, ...above]} here={label} />
			<SimulationNotice simulated={[trace.simulated]} />
			<Headline>{shorten(title, 160)}</Headline>
			<AgentFacts activity={activity} clock={clock} now={session.now} />
			<Section title="Bill">
				<Bill agent={agent} />
			</Section>
			{agent.goal && (
				<TextSection title="Task">
					<AgentTask activity={activity} />
				</TextSection>
			)}
			{result && (
				<TextSection title={agent.status === "running" ? "Written so far" : "Result"}>
					<Excerpt text={result} />
				</TextSection>
			)}
			<ContextSection activity={activity} rebuilds={rebuilds} simulated={trace.simulated} />
			{toolCalls.length > 0 && (
				<Section title={plural(toolCalls.length, "tool call")}>
					<div className="calls">
						<ToolCalls activity={activity} clock={clock} />
					</div>
				</Section>
			)}
			{requests.length > 0 && (
				<Section title={plural(requests.length, "request")}>
					<RequestTable requests={requests} clock={clock} />
				</Section>
			)}
			<Subagents agents={agent.child_ids.flatMap((child) => agents.get(child) ?? [])} />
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
		<Section title={plural(agents.length, "subagent")}>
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
