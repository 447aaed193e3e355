import { type TraceAgent, traceRun } from "@fanmeter/analysis";
import { groupBy, type RunEvent, type RunTree, TreeFold } from "@fanmeter/events";
import { type Pricer, priceRun } from "@fanmeter/metering";
import { formatSeconds, formatSpend, plural, SIMULATED, shorten } from "@fanmeter/metering/figures";
import { createLogUpdate } from "log-update";
import { inertLine, printNotice } from "../../output/text.js";
import { type EventReader, readerFor } from "./live-events.js";
import { withBranches } from "./tree-lines.js";

const FRAME_MS = 200;

/** Passes a stream on, and shows it on stderr meanwhile: redrawn in a terminal, and a line an agent anywhere else. */
export function followLive(pricer: Pricer): (chunks: AsyncIterable<Buffer>) => AsyncIterable<Buffer> {
	return (chunks) => follow(chunks, pricer);
}

async function* follow(chunks: AsyncIterable<Buffer>, pricer: Pricer): AsyncIterable<Buffer> {
	const { stderr } = process;
	let read: EventReader | undefined;
	const fold = new TreeFold();
	const redraw = createLogUpdate(stderr, { showCursor: true });
	const draw = (): void => redraw(liveFrame(fold.tree(), pricer, Date.now(), stderr.columns || 80, stderr.rows || 24));
	const timer = stderr.isTTY ? setInterval(draw, FRAME_MS) : undefined;
	try {
		for await (const chunk of chunks) {
			read ??= readerFor(chunk);
			for (const event of read(chunk)) {
				if (timer) fold.add(event);
				else announce(event);
			}
			yield chunk;
		}
	} finally {
		clearInterval(timer);
		if (timer) redraw.clear();
	}
}

function announce(event: RunEvent): void {
	if (event.type === "run.started" && event.simulated) printNotice(SIMULATED);
	if (event.type === "agent.finished") printNotice(inertLine(`${event.status} ${event.agent_id}`));
	if (event.type === "agent.spawned" && event.depth > 0) {
		printNotice(inertLine(`started ${event.agent_id} (${event.agent_type}) ${shorten(event.goal, 60)}`));
	}
}

export function liveFrame(tree: RunTree, pricer: Pricer, now: number, columns: number, rows: number): string {
	if (tree.agents.length === 0) return "Waiting for the first reply.";
	const calls = groupBy(tree.tool_calls, ({ agent_id }) => agent_id);
	const describe = ({ id, agent_type, status, goal, started_at, ended_at, subtree }: TraceAgent): string => {
		const own = calls.get(id) ?? [];
		const doing = status === "running" ? (own.findLast(({ output }) => output === null)?.name ?? status) : status;
		const time = started_at === null ? [] : formatSeconds(Math.max(0, (ended_at ?? now) - started_at) / 1000);
		const cost = subtree.requests === 0 ? [] : formatSpend(subtree);
		return `${agent_type} [${[doing, time, plural(own.length, "call"), cost].flat().join(", ")}] ${goal}`;
	};
	const all = withBranches(traceRun(tree, priceRun(tree, pricer)).agents);
	const room = Math.max(1, rows - 4);
	const shown = (all.length > room ? all.filter(({ agent }) => agent.status === "running") : all).slice(0, room);
	const lines = shown.map(({ agent, branches }) => shorten(inertLine(branches + describe(agent)), columns - 1));
	if (shown.length < all.length) lines.push(`and ${all.length - shown.length} more`);
	return [...(tree.simulated ? [SIMULATED] : []), ...lines].join("\n");
}
