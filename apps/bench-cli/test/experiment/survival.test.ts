import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execaSync } from "execa";
import { expect, test, vi } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, experimentFile, FAST, fakeClaude, PRIMED, readJson, suiteFile } from "./helpers.js";

const until = (check) => vi.waitFor(check, { timeout: 240_000, interval: 50 });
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
	{ signal: "SIGINT", driver: "engine" },
])("after $signal on $driver no child is left, and the same command resumes", async ({ signal, driver }) => {
	const { state, file } = holdingExperiment();
	const [cwd, temporary] = [tempDir(), tempDir()];
	const args = ["run", file, "--sim", "--driver", driver, "--rounds", "2", "--warmup", "0"];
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

test.concurrent("a client that dies at once ends the experiment, which goes on once it is mended", async () => {
	const mended = join(tempDir(), "mended");
	const arms = [
		{ name: "new", command: ["sh", "-c", `test -e ${mended} || { echo no licence >&2; exit 9; }`] },
		{ name: "old", command: ["true"] },
	];
	const args = ["run", suiteFile({ arms }), "--sim", "--rounds", "3"];
	const broken = await experiment(args);
	expect([broken.exitCode, broken.runs.length]).toEqual([1, 4]);
	expect(broken.stderr).toMatch(/Stopped early, since the new arm keeps failing at once: .*no licence/);

	writeFileSync(mended, "");
	const { exitCode, report } = await experiment(args, { out: broken.out });
	expect({ exitCode, ...report.arms.new }).toMatchObject({ exitCode: 0, runs: 3, failed_runs: 0 });
});

test.concurrent("a client that prints without end is stopped, and its output is cut", async () => {
	const arms = [
		{ name: "new", command: ["sh", "-c", "truncate -s 560M /proc/self/fd/1; sleep 600"] },
		{ name: "old", command: ["true"] },
	];
	const { runs, out } = await experiment(["run", suiteFile({ arms }), "--sim"]);
	expect(runs).toMatchObject([{ status: "crashed", error: "it printed more than 100 MB" }, { status: "ok" }]);
	expect(statSync(join(out, runs[0].raw)).size).toBe(100_000_001);
});

test.concurrent("a suspended experiment keeps its folder, and runs the spoilt round again", async () => {
	const state = tempDir();
	const hold = `[ -e ${state}/held ] || { touch ${state}/held; sleep 2; }`;
	const arms = ["new", "old"].map((name) => ({ name, command: ["sh", "-c", hold] }));
	const args = ["run", suiteFile({ arms }), "--sim", "--out", join(state, "out")];
	const running = fanmeter(args);
	await until(() => expect(existsSync(join(state, "held"))).toBe(true));
	process.kill(running.pid, "SIGSTOP");
	await delay(5000);
	const second = await fanmeter(args);
	process.kill(running.pid, "SIGCONT");
	expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("or is suspended") });
	const { exitCode, stderr } = await running;
	expect(exitCode, stderr).toBe(0);
	expect(readJson(state, "out/corpus.json").runs).toMatchObject([
		{ status: "interrupted", interrupted_by: "suspension", orphaned: true },
		{ status: "ok" },
		{ status: "ok" },
	]);
});

test.concurrent("a folder that the release 0b21769 began is found and resumed, even with 560 MB of output in it", async () => {
	const [stored, cwd] = [join(import.meta.dirname, "../data/released-run"), tempDir()];
	const out = join(cwd, "fanmeter-runs/incident-logs-0ee1da-1");
	cpSync(join(stored, "results"), out, { recursive: true });
	const before = readJson(out, "corpus.json");
	const flood = { ...before.runs[3], wall: null };
	writeFileSync(join(out, "corpus.json"), JSON.stringify({ ...before, runs: before.runs.with(3, flood) }));
	truncateSync(join(out, flood.raw), 560e6);

	const file = join(stored, "experiment/experiment.yaml");
	const args = ["run", file, ...PRIMED, "--driver", "engine", "--units", "1", "--rounds", "2"];
	const { exitCode, stderr } = await fanmeter(args, { cwd });
	expect(exitCode, stderr).toBe(0);
	const { runs } = readJson(out, "corpus.json");
	expect(runs).toMatchObject([
		...before.runs.slice(0, 3),
		flood,
		{ round: 1, status: "ok" },
		{ round: 1, status: "ok" },
	]);
});
