import type { Spend, ToolCallNode } from "@fanmeter/events";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount, formatDuration, formatSpend, type Status } from "../ui/figures.js";
import { Markdown } from "../ui/markdown.js";
import { StatusIcon, StatusLabel } from "../ui/status.js";
import { type AgentActivity, type Clock, statusOf } from "./activity.js";
import { headline } from "./rows.js";

const MAX_SHOWN_CHARS = 20_000;
const CALLS_A_PAGE = 50;

export function AgentDetail({ activity, clock }: { activity: AgentActivity; clock: Clock }): ReactNode {
	const { agent, toolCalls } = activity;
	const [shownCalls, showCalls] = useState(CALLS_A_PAGE);
	// The root's goal and answer are the turn's message and reply, which the chat already shows.
	const isChild = agent.parent_id !== null;
	const said = agent.summary ?? agent.text;
	return (
		// biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
		<section className="agent-detail" aria-label="Selected agent" tabIndex={0}>
			<header>
				<h3 dir="auto">{headline(agent.goal)}</h3>
				<span className="facts">
					<span>{agent.agent_type}</span>
					<StatusLabel status={statusOf(activity)} />
				</span>
			</header>
			<table className="usage" aria-label="Tokens and cost">
				<thead>
					<tr>
						<td />
						{["Metered calls", "Input", "Cache write", "Cache read", "Output", "Cost"].map((name) => (
							<th key={name} scope="col">
								{name}
							</th>
						))}
					</tr>
				</thead>
				<tbody>
					<UsageRow name="Own" spend={agent.own} status={agent.status} />
					{agent.child_ids.length > 0 && <UsageRow name="Subtree" spend={agent.subtree} status={agent.status} />}
				</tbody>
			</table>
			{isChild && agent.goal !== headline(agent.goal) && (
				<Fold summary="Whole goal">{() => <Excerpt text={agent.goal} />}</Fold>
			)}
			{agent.context && <Fold summary="Shared context">{() => <Excerpt text={agent.context ?? ""} />}</Fold>}
			{toolCalls.slice(0, shownCalls).map((call) => (
				<ToolCall key={call.id} call={call} clock={clock} />
			))}
			{toolCalls.length > shownCalls && (
				<button type="button" className="button quiet" onClick={() => showCalls(shownCalls + CALLS_A_PAGE)}>
					Show more tool calls
				</button>
			)}
			{isChild && said && <Markdown text={said} />}
		</section>
	);
}

function UsageRow({ name, spend, status }: { name: string; spend: Spend; status: Status }): ReactNode {
	const { usage } = spend;
	return (
		<tr>
			<th scope="row">{name}</th>
			<td>{formatCount(spend.requests)}</td>
			<td>{formatCount(usage.input_tokens)}</td>
			<td>{formatCount(usage.cache_write_5m_tokens + usage.cache_write_1h_tokens)}</td>
			<td>{formatCount(usage.cache_read_tokens)}</td>
			<td>{formatCount(usage.output_tokens)}</td>
			<td>{formatSpend(spend, status)}</td>
		</tr>
	);
}

function ToolCall({ call, clock }: { call: ToolCallNode; clock: Clock }): ReactNode {
	const status = call.output === null ? "running" : call.is_error ? "failed" : "completed";
	const summary = (
		<>
			<code className="clip">{call.name}</code>
			<span className="status">
				<StatusIcon status={status} />
				{status === "failed" && "Failed, "}
				{formatDuration(clock.duration(call))}
			</span>
		</>
	);
	return (
		<Fold summary={summary}>
			{() => (
				<>
					<h4>Input</h4>
					<Excerpt text={JSON.stringify(call.input ?? null, null, 2)} />
					<h4>Output</h4>
					<Excerpt text={call.output ?? "None yet"} />
				</>
			)}
		</Fold>
	);
}

/** Its content may be large, so it is made only once it is opened. */
function Fold({ summary, children }: { summary: ReactNode; children(): ReactNode }): ReactNode {
	const [open, setOpen] = useState(false);
	return (
		<details onToggle={(event) => setOpen(event.currentTarget.open)}>
			<summary>
				<ChevronRight />
				{summary}
			</summary>
			{open && children()}
		</details>
	);
}

function Excerpt({ text }: { text: string }): ReactNode {
	const cut = text.length - MAX_SHOWN_CHARS;
	return (
		<pre>
			{text.slice(0, MAX_SHOWN_CHARS)}
			{cut > 0 && <em>… {formatCount(cut)} more characters are in the export.</em>}
		</pre>
	);
}
