import { foldEvents, NO_USAGE, type RunEvent } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import { summarise } from "../src/runs/summary.js";
import { openSqlite } from "../src/store/sqlite.js";
import { type RunRow, toStored } from "../src/store/tables.js";
import { writerOn, writesThrough } from "../src/store/writes.js";

const MODEL = "claude-sonnet-4-5";
const BUDGET = { day: { usd: 1e6, tokens: Infinity }, run: { usd: 5, tokens: Infinity }, simulated: true };
export const TERMS = { budget: BUDGET, least: { usd: 0, tokens: 0 }, maxUnfinishedRuns: 1 };
const JUDGE = { pricer: createPricer(), nameLimit: () => null };

export interface SeedOptions {
	turns: number;
	/** At least this many. */
	eventsPerTurn: number;
	deltasPerChild?: number;
}

/** Writes a made-up conversation of the user `owner` into a data folder that no server has open. Gives its id. */
export async function seedConversation(folder: string, options: SeedOptions): Promise<string> {
	const database = await openSqlite(folder);
	const write = writesThrough(writerOn(database));
	let conversationId: string | undefined;
	for (let turn = 1; turn <= options.turns; turn++) {
		const text = `Made-up message ${turn}`;
		const accepted = await write.acceptMessage({ user: "owner", conversationId, text }, TERMS);
		conversationId = accepted.conversation_id;
		const run = (await write.claimRun({ id: accepted.run_id, user_name: "owner" }, BUDGET)) as RunRow;
		const events = madeUpEvents(run.id, text, options);
		// Past the journal, which would join the deltas that these conversations are meant to have so many of.
		const summary = summarise(foldEvents(events), events.length, JUDGE);
		await write.storeAppends([{ run, events: events.map(toStored), summary }]);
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
