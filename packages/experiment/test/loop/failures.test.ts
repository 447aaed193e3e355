import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { experiment, FAST, fakeClaude, suiteFile } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const pidsIn = (file) => readFileSync(file, "utf8").trim().split(/\s+/);
// A zombie is dead, and waits only for a parent to take note.
const living = (pids) => pids.filter((pid) => /^[^Z]/.test(execaSync({ reject: false })`ps -o stat= -p ${pid}`.stdout));

test.concurrent("a run that hangs is recorded as hung, and a child that ignores SIGTERM in a session of its own is ended", async () => {
	const pids = join(tempDir(), "pids");
	const stubborn = `trap '' TERM; setsid sleep 600 & echo $$ $! >> ${pids}; wait`;
	const claude = fakeClaude(`[ -e ${pids} ] && exec sleep 600; ${stubborn}`);
	const { codes, runs } = await experiment({ ...FAST, claude, rounds: 1, timeout: 1 });
	expect(runs.map(({ status }) => status)).toEqual(["hung", "hung"]);
	expect(codes).toContain("control-failed");
	expect(living(pidsIn(pids))).toEqual([]);
});

test.concurrent("a run that crashes is recorded with its reason, free of paths, and leaves no child", async () => {
	const pids = join(tempDir(), "pids");
	const claude = fakeClaude(`sleep 600 & echo $! >> ${pids}; echo "cannot open /home/me/secret/x.db" >&2; exit 3`);
	const { passed, runs } = await experiment({ ...FAST, claude, rounds: 2 });
	expect(passed).toBe(false);
	const crash = { status: "crashed", error: "it exited with code 3: cannot open x.db", cost: null };
	expect(runs).toMatchObject([crash, crash, crash, crash]);
	expect(living(pidsIn(pids))).toEqual([]);
});

test.concurrent("a run that reports no tokens is a failure, in a corpus that can still be read", async () => {
	const message = { id: "m", model: "claude-opus-4-6", content: [], usage: { input_tokens: 0, output_tokens: 0 } };
	const rows = [
		{ type: "assistant", session_id: "s", parent_tool_use_id: null, message },
		{ type: "result", session_id: "s", subtype: "success", is_error: false, result: "Done" },
	];
	const claude = fakeClaude(rows.map((row) => `echo '${JSON.stringify(row)}'`).join("\n"));
	const { runs, passed } = await experiment({ ...FAST, claude, rounds: 1 });
	expect(runs[0]).toMatchObject({ status: "failed", error: "it reported no tokens" });
	expect(passed).toBe(false);
});

test.concurrent("a client that dies at once ends the experiment, which goes on once it is mended", async () => {
	const mended = join(tempDir(), "mended");
	const arms = [
		{ name: "new", command: ["sh", "-c", `test -e ${mended} || { echo no licence >&2; exit 9; }`] },
		{ name: "old", command: ["true"] },
	];
	const options = { file: suiteFile({ arms }), sim: true, rounds: 3 };
	const broken = await experiment(options);
	expect([broken.ending, broken.runs.length]).toEqual(["broken", 4]);
	expect(broken.corpus.halted).toEqual({ arm: "new", error: expect.stringContaining("no licence") });

	writeFileSync(mended, "");
	const { passed, report } = await experiment({ ...options, out: broken.out });
	expect({ passed, ...report.arms.new }).toMatchObject({ passed: true, runs: 3, failed_runs: 0 });
});

test.concurrent("a client that prints without end is stopped, and its output is cut", async () => {
	const arms = [
		{ name: "new", command: ["sh", "-c", "truncate -s 560M /proc/self/fd/1; sleep 600"] },
		{ name: "old", command: ["true"] },
	];
	const { runs, out } = await experiment({ file: suiteFile({ arms }), sim: true });
	expect(runs).toMatchObject([{ status: "crashed", error: "it printed more than 100 MB" }, { status: "ok" }]);
	expect(statSync(join(out, runs[0].raw)).size).toBe(100_000_001);
});
