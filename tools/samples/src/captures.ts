import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const DATA = join(import.meta.dirname, "../data");

/** Real Claude Code output, recorded against a scripted API. `ledger` is what that API billed. */
export function capture(name) {
	const folder = join(DATA, "captures", name);
	return {
		name,
		projects: join(folder, "projects"),
		streams: ["stream.jsonl", "stream-2.jsonl"].map((file) => join(folder, file)).filter(existsSync),
		ledger: rowsOf(join(folder, "ledger.jsonl")),
	};
}

export const CAPTURES = readdirSync(join(DATA, "captures")).flatMap((release) =>
	readdirSync(join(DATA, "captures", release)).map((scenario) => capture(`${release}/${scenario}`)),
);

export function rowsOf(file) {
	return readFileSync(file, "utf8")
		.trim()
		.split("\n")
		.map((line) => JSON.parse(line));
}

/** For each call that the API sent, the spawning call of the agent that it went to. */
export function spawnByCall(ledger) {
	const calls = ledger.flatMap(({ agent, tool_calls }) => tool_calls.map((call) => ({ ...call, agent })));
	return new Map(calls.map(({ id, agent }) => [id, calls.find(({ spawns }) => spawns === agent)?.id ?? null]));
}

export const jsonl = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** What is wrong with the order of a run's events. */
export function orderFaults(events) {
	const faults = events.filter(({ seq }, index) => seq !== index + 1).map(({ seq }) => `gap at ${seq}`);
	const at = (type, id) => events.filter((event) => event.type === type && event.agent_id === id).map(({ seq }) => seq);
	for (const { agent_id, parent_id, seq } of events.filter(({ type }) => type === "agent.spawned")) {
		const ends = at("agent.finished", agent_id);
		if (ends.length !== 1) faults.push(`${agent_id} finishes ${ends.length} times`);
		if (parent_id === null) continue;
		if (!(at("agent.spawned", parent_id)[0] < seq)) faults.push(`${agent_id} comes before its parent`);
		if (!(at("agent.finished", parent_id)[0] > ends[0])) faults.push(`${agent_id} outlives its parent`);
	}
	return faults;
}
