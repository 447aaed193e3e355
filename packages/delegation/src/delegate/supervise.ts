import type { Agent } from "../agents/agent.js";
import { type BackgroundChild, hasEnded } from "../agents/inbox.js";
import { hasMessages, stopChildren } from "../agents/news.js";
import { CANCELLED, steer } from "../run/control.js";
import { type ToolResult, toolError } from "../tools/tool.js";
import type { Supervision } from "./input.js";

/** Performs a call that cancels, steers or waits for background children. Their results come by the inbox, as ever. */
export async function supervise(parent: Agent, callId: string, orders: Supervision): Promise<ToolResult> {
	const { run, inbox } = parent;
	const named = [...new Set([...orders.cancel, ...orders.steer, ...orders.wait])];
	const stray = named.find((id) => !inbox.knows(id));
	if (stray !== undefined) {
		const running = inbox.children.filter((child) => !hasEnded(child)).map(({ id }) => id);
		return toolError(`"${stray}" is no background agent of yours. Those at work are: ${running.join(", ") || "none"}.`);
	}
	const among = (ids: string[]): BackgroundChild[] => inbox.children.filter(({ id }) => ids.includes(id));
	for (const id of new Set(orders.steer)) {
		if (!run.past.sentMessages.has(`${callId} ${id}`)) steer(run, id, orders.message, callId);
	}
	await stopChildren(parent, among(orders.cancel), CANCELLED);
	const awaited = among(orders.wait);
	await inbox.until(() => hasMessages(parent) || awaited.every(hasEnded));
	const agents = named.map((id) => ({ agent_id: id, status: run.agents.has(id) ? "running" : "ended" }));
	return { output: JSON.stringify({ agents }), isError: false };
}
