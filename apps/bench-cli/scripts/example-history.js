// Makes up two weeks of Claude Code history for `advise --example`. Every message id marks it as simulated.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { randomLcg } from "d3-random";

const MAIN_MODEL = "claude-opus-4-8";
const CACHE_LIFETIME_MS = 300_000;
const TASKS = [
	["Fix the rounding of refunds", "Find every place that rounds money"],
	["Add a filter to the orders page", "Map how orders reach the page"],
	["Move sessions to the new store", "Find what reads or writes a session"],
	["Make the nightly export faster", "Trace the export from query to file"],
	["Retry failed webhooks", "Find where webhooks are sent"],
];
/** `turns` and `reads` are ranges: how many tool calls it makes, and the tokens that each brings. */
const AGENTS = {
	Explore: { model: "claude-haiku-4-5", floor: 11_000, turns: [6, 16], reads: [1500, 6000], answer: 900 },
	"test-runner": { model: MAIN_MODEL, floor: 17_000, turns: [1, 2], reads: [200, 700], answer: 120 },
	reviewer: { model: MAIN_MODEL, floor: 14_000, turns: [3, 6], reads: [1500, 4500], answer: 500 },
};

const random = randomLcg(7);
const between = (low, high) => low + Math.floor(random() * (high - low + 1));
const hex = (length) => Array.from({ length }, () => between(0, 15).toString(16)).join("");
const readCall = () => ({ name: "Read", input: { file_path: `/shop/src/module-${between(1, 400)}.ts` } });

/** One transcript, billed as the API's cache would bill it. */
class Thread {
	rows = [];
	cached = 0;

	constructor({ envelope, model, floor, time }) {
		Object.assign(this, { envelope, model, context: floor, time, lastRequest: time });
	}

	add(type, message, extra = {}) {
		const parentUuid = this.rows.at(-1)?.uuid ?? null;
		const stamp = { uuid: hex(32), timestamp: new Date(this.time).toISOString() };
		this.rows.push({ parentUuid, type, message: { role: type, ...message }, ...extra, ...stamp, ...this.envelope });
	}

	ask(text) {
		this.add("user", { content: text });
		this.context += 60;
	}

	reply(calls, output) {
		const read = this.time - this.lastRequest > CACHE_LIFETIME_MS ? 0 : this.cached;
		const usage = {
			input_tokens: 0,
			cache_creation_input_tokens: this.context - read,
			cache_read_input_tokens: read,
			output_tokens: output,
		};
		this.lastRequest = this.time;
		this.time += 2500 + output * 15;
		const uses = calls.map((call) => ({ type: "tool_use", id: `toolu_${hex(16)}`, ...call }));
		const [content, stop_reason] =
			uses.length > 0 ? [uses, "tool_use"] : [[{ type: "text", text: "Done." }], "end_turn"];
		this.add("assistant", { id: `msg_sim_${hex(16)}`, model: this.model, content, stop_reason, usage });
		this.cached = this.context;
		this.context += output;
		return uses;
	}

	hear(call, tokens, extra) {
		this.time += between(100, 3000);
		this.add("user", { content: [{ type: "tool_result", tool_use_id: call.id, content: "(made up)" }] }, extra);
		this.context += tokens;
	}

	work(turns, reads) {
		for (let left = between(...turns); left > 0; left--) {
			this.hear(this.reply([readCall()], between(80, 500))[0], between(...reads));
		}
	}

	save(path) {
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(path, this.rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
	}
}

function delegate(parent, stem, agentType, descriptions) {
	const { model, floor, turns, reads, answer } = AGENTS[agentType];
	const inputs = descriptions.map((description) => ({ description, prompt: description, subagent_type: agentType }));
	const calls = parent.reply(
		inputs.map((input) => ({ name: "Agent", input })),
		220 * inputs.length,
	);
	const { time } = parent;
	for (const call of calls) {
		const agentId = `a${hex(16)}`;
		const child = new Thread({ envelope: { ...parent.envelope, isSidechain: true, agentId }, model, floor, time });
		child.ask(call.input.prompt);
		child.work(turns, reads);
		child.reply([], answer);
		const path = join(stem, "subagents", `agent-${agentId}`);
		child.save(`${path}.jsonl`);
		writeFileSync(`${path}.meta.json`, JSON.stringify({ agentType, toolUseId: call.id }));
		parent.time = Math.max(parent.time, child.time);
		parent.hear(call, answer + 40, { toolUseResult: { status: "completed", agentId } });
	}
}

function writeSession(folder, [task, search], time) {
	const sessionId = `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`;
	const stem = join(folder, "-shop", sessionId);
	const envelope = { isSidechain: false, cwd: "/shop", sessionId, version: "2.1.358" };
	const main = new Thread({ envelope, model: MAIN_MODEL, floor: 21_000, time });
	main.ask(task);
	delegate(main, stem, "Explore", [search]);
	for (let left = between(3, 7); left > 0; left--) {
		main.work([4, 12], [200, 2200]);
		if (random() < 0.5) delegate(main, stem, "test-runner", ["Run the tests"]);
		main.reply([], between(200, 600));
		main.time += random() < 0.5 ? between(6, 40) * 60_000 : between(20, 200) * 1000;
		main.ask("Go on.");
	}
	if (random() < 0.6) delegate(main, stem, "reviewer", ["Review for bugs", "Review for security", "Review the tests"]);
	main.work([2, 5], [200, 2200]);
	main.reply([], 400);
	main.save(`${stem}.jsonl`);
}

export function writeExampleHistory(folder) {
	const days = [7, 8, 9, 10, 11, 14, 14, 15, 16, 17, 17, 18];
	for (const [index, day] of days.entries()) {
		writeSession(folder, TASKS[index % TASKS.length], Date.UTC(2026, 8, day, 9 + (index % 2) * 3));
	}
}
