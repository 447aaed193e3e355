// Runs one command for fanmeter, as a process of its own, so that it can still clean up after a kill -9 of fanmeter.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fstatSync, openSync, rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { keepCopy } from "../process/keep.js";
import { MAX_OUTPUT_BYTES, MAX_OUTPUT_MB } from "../process/output.js";
import { kill, ProcessTree } from "../process/process-tree.js";
import type { Job, Outcome } from "../process/supervise.js";

const WATCH_MS = 1000;
const KEEP_MS = 100;
const GRACE_MS = 2000;

const stopAsked = new Promise<"stopped">((resolve) => {
	const stop = (): void => resolve("stopped");
	for (const event of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(event, stop);
	process.on("message", (message) => message === "stop" && stop());
});

process.once("message", async (job: Job) => {
	const ended = new AbortController();
	const keeping = keepUntil(job, ended.signal);
	const outcome = await run(job);
	ended.abort();
	await keeping;
	// With fanmeter alive, it ends this process group once it has the outcome.
	process.send?.(outcome, () => {});
	if (process.connected) await once(process, "disconnect");
	try {
		for (const folder of job.temporary) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
	} finally {
		kill(process.pid);
	}
});

async function keepUntil({ keep }: Job, ended: AbortSignal): Promise<void> {
	for (let running = true; running; ) {
		running = await delay(KEEP_MS, true, { signal: ended }).catch(() => false);
		// The command may remove a file while it is being copied.
		for (const { from, to } of keep) await keepCopy(from, to).catch(() => {});
	}
}

async function run({ command: [file = "", ...args], cwd, env, input, ...job }: Job): Promise<Outcome> {
	const [stdout, stderr] = [openSync(job.stdoutPath, "a"), openSync(job.stderrPath, "a")];
	const start = performance.now();
	const child = spawn(file, args, { cwd, env, stdio: ["pipe", stdout, stderr] });
	const exited = once(child, "exit").then(
		() => (child.exitCode === 0 ? null : `it ${describeExit(child.exitCode, child.signalCode)}`),
		(error: Error) => `it could not start (${error.message})`,
	);
	// A command that ends without reading its input is judged by its exit code.
	child.stdin?.on("error", () => {}).end(input);

	const tree = new ProcessTree(child.pid);
	const isOverfull = (): boolean => [stdout, stderr].some((file) => fstatSync(file).size > MAX_OUTPUT_BYTES);
	let watch: NodeJS.Timeout | undefined;
	const flooded = new Promise<"flooded">((resolve) => {
		watch = setInterval(() => (isOverfull() ? resolve("flooded") : tree.refresh()), WATCH_MS);
	});
	const timedOut = delay(job.timeoutSeconds * 1000, "timed-out" as const);
	const ending = await Promise.race([exited.then(() => "exited" as const), timedOut, flooded, stopAsked]);
	const seconds = (performance.now() - start) / 1000;
	clearInterval(watch);

	if (ending !== "exited") {
		await tree.refresh();
		child.kill("SIGTERM");
		await Promise.race([exited, delay(GRACE_MS)]);
	}
	await tree.killAll();
	const failure = await exited;
	// A command that could not start has the system's error number, below zero, as its code.
	const exitCode = (child.exitCode ?? -1) < 0 ? null : child.exitCode;
	const outcome = { ending, failure, exitCode, seconds, command: child.spawnargs };
	if (ending === "stopped" || !isOverfull()) return outcome;
	return { ...outcome, ending: "flooded", failure: `it printed more than ${MAX_OUTPUT_MB} MB` };
}

function describeExit(code: number | null, signal: string | null): string {
	return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}
