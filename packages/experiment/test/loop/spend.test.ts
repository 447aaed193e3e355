import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { experiment, repository, shell, suiteFile } from "../helpers.js";

const row = (fields) => JSON.stringify({ session_id: "s", parent_tool_use_id: null, ...fields });
const request = (id, model, input_tokens) =>
	row({ type: "assistant", message: { id, model, content: [], usage: { input_tokens, output_tokens: 0 } } });
const RESULT = row({ type: "result", subtype: "success", is_error: false, result: "Done" });
const printing = (rows, then = "true") => shell(`${rows.map((one) => `echo '${one}'`).join("; ")}; ${then}`);
const twice = (command) => ["new", "old"].map((name) => ({ name, command }));

test.concurrent("a request with no price counts toward the cap, beside those that have one", async () => {
	const rows = [request("a", "claude-opus-4-6", 100_000), request("b", "acme-large-9", 50_000), RESULT];
	const result = await experiment({ file: suiteFile({ arms: twice(printing(rows)) }), rounds: 8, maxUsd: 3.5 });
	expect(result).toMatchObject({
		ending: "out-of-money",
		spentUsd: expect.closeTo(3, 9),
		runs: Array(4).fill({ cost: null }),
	});
	expect(result.notices).toEqual([expect.stringContaining("acme-large-9 has no known price")]);
});

test.concurrent("a run that takes no cap itself is stopped once its stream passes it", async () => {
	const arms = twice(printing([request("a", "claude-opus-4-6", 150_000)], "sleep 600"));
	const { ending, runs } = await experiment({ file: suiteFile({ arms }), maxUsd: 0.5 });
	expect([ending, runs]).toMatchObject([
		"out-of-money",
		[{ status: "interrupted", interrupted_by: "cap", cost: 0.75 }],
	]);
});

test.concurrent("a command that shows no cost is said to have no cap, and only its owner can read what it printed", async () => {
	const { folder, git } = repository({ Start: { a: "" } });
	const arms = twice(shell("echo out; echo err >&2"));
	const { notices, out } = await experiment({ file: suiteFile({ arms }), out: join(folder, "results") });
	expect(notices).toEqual(Array(2).fill(expect.stringContaining("--max-usd does not limit what it spends")));
	const written = readdirSync(out, { recursive: true });
	expect(written).toContain("raw/001-one-r0-new.stderr.txt");
	expect(written.filter((path) => statSync(join(out, path)).mode & 0o077)).toEqual([]);
	expect(git("status", "--short", "--untracked-files=all")).toBe("?? results/corpus.json");
});

test.concurrent("a stream that says that it is simulated labels the corpus, which can still be resumed", async () => {
	const rows = [request("msg_sim_1", "claude-opus-4-6", 100_000), RESULT];
	const options = { file: suiteFile({ arms: twice(printing(rows)) }), rounds: 2 };
	const cut = await experiment({ ...options, maxUsd: 1.5 });
	expect([cut.ending, cut.corpus.simulated, cut.report.simulated]).toEqual(["out-of-money", true, true]);
	expect(await experiment({ ...options, out: cut.out })).toMatchObject({ ending: "done", corpus: { simulated: true } });
});

test.concurrent("a model that is priced as its nearest relative is named, and its dollars are marked", async () => {
	const arms = twice(printing([request("a", "claude-opus-9-9", 100_000), RESULT]));
	const { report } = await experiment({ file: suiteFile({ arms }) });
	expect(report.summary.join(" ")).toMatch(/new spent ≈ \$.*claude-opus-9-9 is priced as claude-opus-/);
});

test.concurrent("an event file that says that it is simulated labels the corpus too", async () => {
	const events = join(import.meta.dirname, "../data/85c9368/unfinished/results/warmups/001-guided.jsonl");
	const arms = twice(["sed", "s/msg_sim_/msg_/g", events]);
	expect((await experiment({ file: suiteFile({ arms }) })).corpus).toMatchObject({
		simulated: true,
		runs: [{ requests: 1 }, {}],
	});
});
