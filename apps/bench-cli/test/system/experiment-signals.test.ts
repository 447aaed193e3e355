import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execaSync } from "execa";
import { expect, test, vi } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experimentFile, FAST, readJson, suiteFile } from "../experiment/files.js";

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
	writeFileSync(join(state, "unit.sh"), script);
	const file = experimentFile({
		setup: ["cp", join(state, "unit.sh"), "."],
		units: ["a"],
		unit_command: ["sh", "unit.sh", "{unit}"],
		prompt: 'Report the line that holds "FOUND".',
		arms: [{ name: "fanout" }, { name: "inline" }],
		check: ["grep", "-q", "FOUND"],
	});
	return { state, file };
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
