// Makes up two weeks of Claude Code history for `advise --example`. As in real ones, the main thread is most of the bill.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { between, hex, random, Transcript, textOf } from "./example-transcript.js";

const MAIN_MODEL = "claude-opus-4-8";
const TASKS = [
	["Fix the rounding of refunds", "Find every place that rounds money"],
	["Add a filter to the orders page", "Map how orders reach the page"],
	["Move sessions to the new store", "Find what reads or writes a session"],
	["Make the nightly export faster", "Trace the export from query to file"],
	["Retry failed webhooks", "Find where webhooks are sent"],
];
const TOOLS = { Bash: 3000, Read: 700, Grep: 900, Edit: 400 };
const MAIN_TOOLS = { ...TOOLS, Agent: 2400, Workflow: 2200, mcp__tracker__search: 2100, mcp__tracker__comment: 1700 };
/** `reads` is the range of how many files it looks into. */
const AGENTS = {
	Explore: { model: "claude-haiku-4-5", system: 6000, reads: [8, 16], answer: 1400 },
	"test-runner": { model: MAIN_MODEL, system: 12_000, reads: [0, 0], answer: 120 },
	reviewer: { model: MAIN_MODEL, system: 8000, reads: [2, 4], answer: 500 },
};
const AREAS = ["orders", "refunds", "sessions", "export", "webhooks"];

const anyFile = () => `/shop/src/${AREAS[between(0, AREAS.length - 1)]}/part-${between(1, 40)}.ts`;

function call(thread, name, input, tokens, { written = between(60, 160), is_error } = {}) {
	const thinking = random() < 0.4 ? between(50, 500) : 0;
	thread.hear(thread.reply([{ name, input }], written, thinking)[0], between(...tokens), { is_error });
}

function read(thread, files) {
	for (const file_path of files) {
		if (random() < 0.3) call(thread, "Grep", { pattern: "round", path: "/shop/src" }, [100, 900]);
		call(thread, "Read", { file_path }, [500, 4000]);
	}
	return files;
}

const explore = (thread, count) => read(thread, Array.from({ length: between(...count) }, anyFile));
const runTests = (thread) => call(thread, "Bash", { command: "npm test" }, [150, 1500], { is_error: random() < 0.3 });

function change(thread, files) {
	for (const file_path of files) {
		for (let left = between(2, 5); left > 0; left--)
			call(thread, "Edit", { file_path }, [30, 60], { written: between(150, 700) });
		runTests(thread);
	}
	call(thread, "Bash", { command: "git diff" }, [300, 1500]);
}

/** Returns the files that the subagents read. */
function delegate(parent, stem, agentType, descriptions) {
	const { model, system, reads, answer } = AGENTS[agentType];
	const inputs = descriptions.map((description) => ({
		description,
		prompt: `${description}. ${textOf(200)}`,
		subagent_type: agentType,
	}));
	const calls = parent.reply(
		inputs.map((input) => ({ name: "Agent", input })),
		220 * inputs.length,
	);
	const { time } = parent;
	return calls.flatMap((spawn) => {
		const agentId = `a${hex(16)}`;
		const envelope = { ...parent.envelope, isSidechain: true, agentId };
		const child = new Transcript({ envelope, model, system, tools: TOOLS, time });
		child.ask(spawn.input.prompt);
		const files = explore(child, reads);
		if (files.length === 0) runTests(child);
		child.reply([], answer);
		const path = join(stem, "subagents", `agent-${agentId}`);
		child.save(`${path}.jsonl`);
		writeFileSync(`${path}.meta.json`, JSON.stringify({ agentType, toolUseId: spawn.id }));
		parent.time = Math.max(parent.time, child.time);
		parent.hear(spawn, answer, { toolUseResult: { status: "completed", agentId } });
		return files;
	});
}

function writeSession(folder, [task, search], time) {
	const sessionId = `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`;
	const stem = join(folder, "-shop", sessionId);
	const envelope = { isSidechain: false, cwd: "/shop", sessionId, version: "2.1.358" };
	const main = new Transcript({ envelope, model: MAIN_MODEL, system: 11_000, tools: MAIN_TOOLS, time });
	main.ask(task);
	if (random() < 0.6) change(main, read(main, delegate(main, stem, "Explore", [search]).slice(0, 3)));
	for (let left = between(2, 8); left > 0; left--) {
		change(main, explore(main, random() < 0.4 ? [7, 14] : [2, 3]).slice(-2));
		if (random() < 0.15) delegate(main, stem, "test-runner", ["Run the tests"]);
		main.reply([], between(200, 600));
		main.time += random() < 0.4 ? between(6, 40) * 60_000 : between(20, 200) * 1000;
		main.ask("Go on.");
	}
	if (random() < 0.3) delegate(main, stem, "reviewer", ["Review for bugs", "Review for security", "Review the tests"]);
	runTests(main);
	main.reply([], 400);
	main.save(`${stem}.jsonl`);
}

export function writeExampleHistory(folder) {
	const days = [7, 8, 9, 10, 11, 14, 14, 15, 16, 17, 17, 18];
	for (const [index, day] of days.entries()) {
		writeSession(folder, TASKS[index % TASKS.length], Date.UTC(2026, 8, day, 9 + (index % 2) * 3));
	}
}
