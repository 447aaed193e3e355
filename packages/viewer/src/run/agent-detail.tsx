import { timeAgent } from "@fanmeter/analysis";
import { formatSeconds, plural } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Excerpt, Fold } from "../parts/fold.js";
import { StatusIcon } from "../parts/status.js";
import { inertText } from "../parts/text.js";
import { type AgentActivity, findModel } from "./activity.js";
import { type AgentProps, LEAST_WAIT_SECONDS } from "./agent-row.js";
import { Bill, RequestTable } from "./bill.js";
import { CallList } from "./call-list.js";
import { describeDoing, findOpenWait, findStatus } from "./doing.js";

/** Who an agent is, what went wrong with it, and whether starting it paid. */
export function AgentFacts({ activity, clock, now }: AgentProps): ReactNode {
	const { agent, label, title, delegation } = activity;
	const time = timeAgent(activity, clock);
	const facts = [
		title !== label && label,
		findModel(activity),
		agent.forked && "forked",
		agent.background && "in the background",
		time && formatSeconds(time.seconds),
		time && time.waited >= LEAST_WAIT_SECONDS && `waited ${formatSeconds(time.waited)}`,
	];
	const trouble = agent.error ?? findOpenWait(activity)?.detail;
	const siblings = (delegation?.agent_ids.length ?? 1) - 1;
	return (
		<>
			<p className="facts">
				<span className="status">
					<StatusIcon status={findStatus(activity)} />
					{describeDoing(activity, now)}
				</span>
				{[...new Set(facts)].map((fact) => fact && <span key={fact}>{fact}</span>)}
			</p>
			{trouble && (
				<p className="agent-error" data-status={agent.status}>
					{inertText(trouble)}
				</p>
			)}
			{delegation && (
				<p className="agent-verdict">
					<span className="muted">
						Did delegating this{siblings > 0 && ` and ${plural(siblings, "sibling")}`} pay?{" "}
					</span>
					{delegation.message}
				</p>
			)}
		</>
	);
}

export function AgentTask({ activity: { agent } }: { activity: AgentActivity }): ReactNode {
	return (
		<>
			<Excerpt text={agent.goal} />
			{agent.context && <Fold summary="Shared context">{() => <Excerpt text={agent.context ?? ""} />}</Fold>}
		</>
	);
}

/** What it wrote, unless that only repeats its error. */
export function findResult({ agent }: AgentActivity): string {
	const said = agent.summary || agent.text;
	return said === agent.error ? "" : said;
}

interface Props extends AgentProps {
	/** Draws what the agent wrote, as Markdown perhaps. The words of one that did not complete are always plain text. */
	renderText?(text: string): ReactNode;
	/** Leaves out the task and the result, which stand elsewhere on the page. */
	brief?: boolean;
}

/** All of one agent in little room. */
export function AgentDetail({ activity, clock, now, renderText, brief }: Props): ReactNode {
	const { agent, requests, toolCalls, title } = activity;
	const result = brief ? "" : findResult(activity);
	const isProse = renderText && (agent.status === "completed" || agent.status === "running");
	const hasTask = !brief && agent.goal && (agent.goal !== title || agent.context);
	return (
		<>
			<AgentFacts activity={activity} clock={clock} now={now} />
			<Bill agent={agent} />
			{hasTask && <Fold summary="Whole task">{() => <AgentTask activity={activity} />}</Fold>}
			{requests.length > 0 && (
				<Fold name="requests" summary={plural(requests.length, "request")}>
					{() => <RequestTable requests={requests} clock={clock} />}
				</Fold>
			)}
			{/* A page to share has no input of a call, and a list for every agent would make it too large to mail. */}
			<CallList
				name="calls"
				calls={toolCalls.flatMap((call) => (call.input === undefined ? [] : { call, activity, clock }))}
			/>
			{result && (
				<div className="agent-result">{isProse ? renderText(inertText(result)) : <Excerpt text={result} />}</div>
			)}
		</>
	);
}
