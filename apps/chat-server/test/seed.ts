import { NO_USAGE, type RunEvent } from "@fanmeter/events";
import { Metrics } from "../src/observe/metrics.js";
import { Feed } from "../src/runs/feed.js";
import { GroupCommit } from "../src/runs/group-commit.js";
import { Journal } from "../src/runs/journal.js";
import { claimRun } from "../src/store/claims.js";
import { acceptMessage } from "../src/store/messages.js";
import { openSqlite } from "../src/store/sqlite.js";
import type { RunRow } from "../src/store/tables.js";

const MODEL = "claude-sonnet-4-5";
const TERMS = { dailyBudgetUsd: 1e6, dailyBudgetOf: () => 1e6, maxRunUsd: 5, maxUnfinishedRuns: 1, simulated: true };

export interface SeedOptions {
	turns: number;
	/** At least this many. */
	eventsPerTurn: number;
	deltasPerChild?: number;
}

/** Writes a made-up conversation of the user `owner` into a data folder that no server has open. Gives its id. */
export async function seedConversation(folder: string, options: SeedOptions): Promise<string> {
	const database = await openSqlite(folder);
	const metrics = new Metrics(TERMS);
	const commits = new GroupCommit(database, metrics, new AbortController().signal);
	const parts = { metrics, commits, feed: new Feed(database.db) };
	let conversationId: string | undefined;
	for (let turn = 1; turn <= options.turns; turn++) {
		const text = `Made-up message ${turn}`;
		const accepted = await acceptMessage(database, { user: "owner", conversationId, text }, TERMS);
		conversationId = accepted.conversationId;
		const run = (await claimRun(database, accepted.runId, TERMS)) as RunRow;
		await new Journal(run, [], parts).append(madeUpEvents(run.id, text, options));
	}
	await database.close();
	return conversationId as string;
}

function madeUpEvents(
	run_id: string,
	prompt: string,
	{ eventsPerTurn, deltasPerChild = 200 }: SeedOptions,
): RunEvent[] {
	const events: RunEvent[] = [];
	const start = Date.now() - eventsPerTurn;
	const emit = (agent_id: string, type: RunEvent["type"], fields: object): void => {
		const seq = events.length + 1;
		events.push({ type, seq, time: start + seq, run_id, agent_id, ...fields } as RunEvent);
	};
	const speak = (agent_id: string, deltas: number): string => {
		const request_id = `${run_id}:${events.length}`;
		const usage = { ...NO_USAGE, input_tokens: 500, output_tokens: 5 * deltas };
		const cost_usd = (3 * usage.input_tokens + 15 * usage.output_tokens) / 1e6;
		const record = { request_id, time: start, session_id: null, agent_id, model: MODEL, speed: "standard", usage };
		const text = "Some made-up words. ";
		emit(agent_id, "request.started", { request_id, reserved_usd: 0.13 });
		for (let delta = 0; delta < deltas; delta++) emit(agent_id, "text.delta", { request_id, text });
		const content = [{ type: "text", text: text.repeat(deltas) }];
		emit(agent_id, "request.finished", { request_id, record: { ...record, exact: true, cost_usd }, content });
		emit(agent_id, "agent.finished", { status: "completed", summary: text.repeat(deltas) });
		return text.repeat(deltas);
	};
	const call = { tool_call_id: `${run_id}:call` };
	emit("main", "run.started", { schema_version: 1, source: "engine", model: MODEL, prompt, simulated: true });
	emit("main", "agent.spawned", { parent_id: null, depth: 0, agent_type: "main", tool_call_id: null, goal: prompt });
	emit("main", "tool.called", { ...call, request_id: `${run_id}:0`, name: "delegate_task", input: {} });
	for (let child = 1; events.length < eventsPerTurn; child++) {
		const spawn = { ...call, parent_id: "main", depth: 1, agent_type: "general", goal: `Made-up task ${child}` };
		emit(`child-${child}`, "agent.spawned", spawn);
		speak(`child-${child}`, deltasPerChild);
	}
	emit("main", "tool.finished", { ...call, output: "{}", is_error: false });
	emit("main", "run.finished", { status: "completed", reply: speak("main", 10) });
	return events;
}
