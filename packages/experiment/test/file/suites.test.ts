import { expect, test } from "vitest";
import { experiment, shell, suiteFile } from "../helpers.js";

const named = (...names) => names.map((name) => ({ name, prompt: `Do ${name}.` }));

test.concurrent("any command is an agent, and a scorer's output, exit code, crash and hang are told apart", async () => {
	const agent = shell('echo "$(cat) $FANMETER_TASK $STYLE $(cat note.txt)"; touch made');
	const scorers = {
		number: "test -e made && grep -q brisk && echo chatter && echo 0.25",
		exit: "echo 12 tests; test $FANMETER_ARM = new",
		crash: "kill -SEGV $$",
		hang: "sleep 600",
	};
	const file = suiteFile(
		{
			tasks: Object.entries(scorers).map(([name, script]) => ({ ...named(name)[0], score: shell(script) })),
			arms: [
				{ name: "new", command: agent, env: { STYLE: "brisk" }, overlay: "new" },
				{ name: "old", command: agent },
			],
			score_timeout: 2,
		},
		{ "note.txt": "shared", "new/note.txt": "overlaid" },
	);
	const { passed, runs, report } = await experiment({ file });
	expect(runs.slice(0, 2)).toMatchObject([
		{ reply: "Do number. number brisk overlaid\n", cost: null, metered: false },
		{ reply: "Do number. number  shared\n" },
	]);
	expect(runs.map(({ arm, task, score, score_error }) => [task, arm, score_error ?? score])).toEqual([
		["number", "new", 0.25],
		["number", "old", 0],
		["exit", "old", 0],
		["exit", "new", 1],
		["crash", "new", "it was killed by SIGSEGV"],
		["crash", "old", "it was killed by SIGSEGV"],
		["hang", "old", "it did not end within 2 s"],
		["hang", "new", "it did not end within 2 s"],
	]);
	expect(report.arms.new).toMatchObject({ score: 0.625, score_errors: 2, cost_per_success_usd: null });
	expect(passed).toBe(false);
});

test.concurrent("a command that prints a stream is metered, and its reply is the stream's", async () => {
	const usage = { input_tokens: 1000, output_tokens: 100 };
	const message = { id: "m", model: "claude-opus-4-6", content: [{ type: "text", text: "Done" }], usage };
	const modelUsage = { "claude-opus-4-6": { inputTokens: 1000, outputTokens: 100 } };
	const rows = [
		{ type: "assistant", session_id: "s", parent_tool_use_id: null, message },
		{ type: "result", session_id: "s", subtype: "success", is_error: false, result: "Done", usage, modelUsage },
	];
	const arms = [
		{ name: "new", command: ["cat", "stream.jsonl"] },
		{ name: "old", command: ["echo", '{"type":"answer"}'] },
	];
	const file = suiteFile({ arms }, { "stream.jsonl": rows.map((row) => `${JSON.stringify(row)}\n`).join("") });
	expect((await experiment({ file })).runs).toMatchObject([
		{ status: "ok", reply: "Done", cost: expect.closeTo(0.0075, 9) },
		{ status: "ok", reply: '{"type":"answer"}\n', cost: null },
	]);
});

test.concurrent.each([
	[{ tasks: named("a", "a"), score: undefined }, [], /check: missing.*tasks\[1\]\.name: it is used twice/s],
	[{ arms: [{ name: "a", overlay: "nowhere" }, { name: "b" }] }, [], /arms\[0\]\.overlay: cannot copy/],
	[{ arms: [{ name: "a", effort: "high", command: ["true"] }, { name: "b" }] }, [], /command driver takes no effort/],
	[{ score: undefined, check: ["true"] }, ["score<0"], /has no score/],
	[{}, ["nwe:score<0"], /Name one of: new/],
])("the suite %j with the gates %j is refused before any run", async (fields, gates, message) => {
	await expect(experiment({ file: suiteFile(fields), driver: "engine", sim: true, gates })).rejects.toThrow(message);
});
