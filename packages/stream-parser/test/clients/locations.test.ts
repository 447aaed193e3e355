import { join, relative } from "node:path";
import { folderOf } from "@fanmeter/samples/transcripts";
import { expect, test } from "vitest";
import { findHistories } from "../../src/node.js";

function find(files, platform, variables = {}) {
	const home = folderOf(Object.fromEntries(files.map((file) => [file, "{}\n"])));
	const env = Object.fromEntries(Object.entries(variables).map(([name, path]) => [name, join(home, path)]));
	const found = findHistories({ env, home, platform });
	return found.flatMap(({ source, paths }) => paths.map((path) => `${source} ${relative(home, path)}`));
}

const USUAL = [
	".codex/sessions/2026/09/01/rollout.jsonl",
	".codex/archived_sessions/rollout.jsonl.zst",
	".local/share/opencode/opencode.db",
	".local/share/opencode/opencode-beta.db",
	".local/share/opencode/storage/session/app/ses_1.json",
	".local/share/opencode/worktree/app/data.jsonl",
	".gemini/tmp/app/chats/session-1.jsonl",
	".cache/.gemini/tmp/app/chats/session-1.jsonl",
];

test.each(["linux", "darwin", "win32"])("on %s each history lies under the home folder", (platform) => {
	expect(find(USUAL, platform)).toEqual([
		"codex .codex/sessions",
		"codex .codex/archived_sessions",
		"opencode .local/share/opencode/opencode.db",
		"opencode .local/share/opencode/opencode-beta.db",
		"opencode .local/share/opencode/storage/session",
		"gemini .gemini/tmp",
		"gemini .cache/.gemini/tmp",
	]);
});

test("each client's own variable moves its history", () => {
	const moved = ["c/sessions/a.jsonl", "x/opencode/opencode.db", "g/.gemini/tmp/app/chats/a.jsonl", "my.db"];
	const variables = { CODEX_HOME: "c", XDG_DATA_HOME: "x", GEMINI_CLI_HOME: "g" };
	const found = ["codex c/sessions", "opencode x/opencode/opencode.db", "gemini g/.gemini/tmp"];
	expect(find([...USUAL, ...moved], "linux", variables)).toEqual(found);
	expect(find(moved, "linux", { OPENCODE_DB: "my.db" })).toEqual(["opencode my.db"]);
});
