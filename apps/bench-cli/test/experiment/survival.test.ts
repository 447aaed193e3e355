import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test, vi } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, experimentFile, FAST, fakeClaude, readJson } from "./helpers.js";

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
const pidsIn = (file) => readFileSync(file, "utf8").trim().split(/\s+/);
// A zombie is dead, and waits only for a parent to take note.
const living = (pids) => pids.filter((pid) => /^[^Z]/.test(execaSync({ reject: false })`ps -o stat= -p ${pid}`.stdout));

/** An experiment whose fourth run, the second of round two, blocks for as long as the file `hold` exists. */
function holdingExperiment() {
	const state = tempDir();
	const script = `echo run >> ${state}/count
if [ -e ${state}/hold ] && [ "$(wc -l < ${state}/count)" -eq 4 ]; then
	sleep 600 &
	echo $$ $! $PPID > ${state}/new && mv ${state}/new ${state}/pids
	wait
fi
echo FOUND it`;
	writeFileSync(join(state, "hold"), "");
	return { state, file: experimentFile({ unit_command: ["sh", "unit.sh", "{unit}"] }, { "unit.sh": script }) };
}

test.concurrent.each([
	{ signal: "SIGKILL", driver: "claude-code" },
	{ signal: "SIGINT", driver: "claude-code" },
	{ signal: "SIGKILL", driver: "engine" },
])("after $signal on $driver no child is left, and the same command resumes", async ({ signal, driver }) => {
	const { state, file } = holdingExperiment();
	const [cwd, temporary] = [tempDir(), tempDir()];
	const args = ["run", file, "--sim", "--driver", driver, "--rounds", "2"];
	const first = fanmeter([...args, "--sim-speed", "1000"], { cwd, env: { TMPDIR: temporary } });
	await until(() => expect(existsSync(join(state, "pids"))).toBe(true));
	const pids = pidsIn(join(state, "pids"));
	expect(living(pids)).toEqual(pids);

	first.kill(signal);
	const { exitCode, stderr } = await first;
	if (signal === "SIGINT") expect({ exitCode, left: living(pids) }).toEqual({ exitCode: 130, left: [] });
	await until(() => expect([living(pids), readdirSync(temporary)]).toEqual([[], []]));
	const out = join(cwd, /(fanmeter-runs\S+)\/corpus.json/.exec(stderr)[1]);
	const before = readJson(out, "corpus.json").runs;
	expect((await fanmeter(["report", out])).exitCode).toBe(0);

	rmSync(join(state, "hold"));
	// With no --out the folder is found again, and with --out the stored speed is kept.
	const again = await fanmeter([...args, ...(driver === "engine" ? ["--out", out] : ["--sim-speed", "1000"])], { cwd });
	expect(again.exitCode, again.stdout).toBe(0);
	const { runs, provenance } = readJson(out, "corpus.json");
	expect(provenance.sim_speed).toBe(1000);
	expect(runs.slice(0, 3)).toEqual(before.slice(0, 3));
	expect(runs.map(({ round, arm, status, orphaned }) => [round, arm, status, orphaned ?? false])).toEqual([
		[0, "fanout", "ok", false],
		[0, "inline", "ok", false],
		[1, "inline", "ok", true],
		[1, "fanout", "interrupted", true],
		[1, "inline", "ok", false],
		[1, "fanout", "ok", false],
	]);
	expect(runs[3].cost).toBeGreaterThan(0);
});

test.concurrent("a run that hangs is recorded as hung, and a child that ignores SIGTERM in a session of its own is ended", async () => {
	const pids = join(tempDir(), "pids");
	const stubborn = `trap '' TERM; setsid sleep 600 & echo $$ $! >> ${pids}; wait`;
	const claude = fakeClaude(`[ -e ${pids} ] && exec sleep 600; ${stubborn}`);
	const args = ["run", ...FAST, "--claude", claude, "--rounds", "1", "--timeout", "1"];
	const { exitCode, codes, runs } = await experiment(args);
	expect({ exitCode, statuses: runs.map(({ status }) => status) }).toEqual({ exitCode: 1, statuses: ["hung", "hung"] });
	expect(codes).toContain("control-failed");
	expect(living(pidsIn(pids))).toEqual([]);
});

test.concurrent("a run that crashes is recorded with its reason, free of paths, and leaves no child", async () => {
	const pids = join(tempDir(), "pids");
	const claude = fakeClaude(`sleep 600 & echo $! >> ${pids}; echo "cannot open /home/me/secret/x.db" >&2; exit 3`);
	const { exitCode, runs } = await experiment(["run", ...FAST, "--claude", claude, "--rounds", "2"]);
	expect(exitCode).toBe(1);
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
	const { runs, out } = await experiment(["run", ...FAST, "--claude", claude, "--rounds", "1"]);
	expect(runs[0]).toMatchObject({ status: "failed", error: "it reported no tokens" });
	expect((await fanmeter(["report", out])).exitCode).toBe(1);
});

test.concurrent("a second command is kept out of a folder that is in use", async () => {
	const { state, file } = holdingExperiment();
	const args = ["run", file, ...FAST, "--driver", "engine", "--out", join(tempDir(), "out")];
	const first = fanmeter(args);
	await until(() => expect(existsSync(join(state, "pids"))).toBe(true));
	const second = await fanmeter(args);
	first.kill("SIGTERM");
	expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("another fanmeter is running there") });
	expect((await first).exitCode).toBe(143);
});
