import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { experiment, FAST, fakeClaude } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const ROWS = [
	{
		type: "assistant",
		session_id: "s",
		parent_tool_use_id: null,
		message: { id: "m", model: "claude-opus-4-6", content: [], usage: { input_tokens: 10, output_tokens: 1 } },
	},
	{ type: "result", session_id: "s", subtype: "success", is_error: false, result: "Done" },
];

test.concurrent("the order rotates, and a round's arms share bytes that no other round has", async () => {
	const claude = fakeClaude(ROWS.map((row) => `echo '${JSON.stringify(row)}'`).join("\n"));
	const { runs } = await experiment({ ...FAST, claude, units: [1, 2], rounds: 2, unitKb: 1 });
	expect(runs.map(({ n, round, arm }) => `${n}/${round}/${arm}`).join(" ")).toBe(
		"1/0/fanout 1/0/inline 1/1/inline 1/1/fanout 2/0/fanout 2/0/inline 2/1/inline 2/1/fanout",
	);
	const digests = runs.map(({ fixture_digest }) => fixture_digest);
	expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 0, 2, 2, 4, 4, 6, 6]);
});

test.concurrent("with no Claude Code, a simulated run takes the engine, and says so", async () => {
	const { passed, corpus, notices } = await experiment({ ...FAST, rounds: 1, units: [2], unitKb: 1 });
	expect([passed, corpus.provenance.driver]).toEqual([true, "engine"]);
	expect(notices).toEqual([expect.stringContaining("Claude Code is not installed")]);
});

test.concurrent("a simulated run gives Claude Code none of the user's keys or settings", async () => {
	const seen = join(tempDir(), "env");
	const env = { ANTHROPIC_API_KEY: "mine", ANTHROPIC_AUTH_TOKEN: "mine", CLAUDE_CONFIG_DIR: "/mine", HOME: "/mine" };
	await experiment({ ...FAST, claude: fakeClaude(`env > ${seen}`), rounds: 1, env });
	expect(readFileSync(seen, "utf8")).toContain("ANTHROPIC_BASE_URL=http://127.0.0.1:");
	expect(readFileSync(seen, "utf8")).not.toContain("mine");
});

test.concurrent("a live run takes the user's own claude from the PATH, never the one for simulated runs", async () => {
	const env = { PATH: `${dirname(fakeClaude("exit 1"))}:/usr/bin:/bin` };
	const { corpus } = await experiment({ rounds: 1, env, findSimClient: () => "/bin/false" });
	expect(corpus).toMatchObject({ simulated: false, claude_code_version: "9.9.9 (Claude Code)" });
});
