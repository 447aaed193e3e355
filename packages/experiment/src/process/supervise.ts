import { fork } from "node:child_process";
import { once } from "node:events";
import { entryPath } from "../entries/path.js";
import type { Environment } from "../options.js";
import type { Context } from "./context.js";
import { kill } from "./process-tree.js";
import { watchForSuspension } from "./suspension.js";

export interface Job {
	/** The program and its arguments. No shell reads them. */
	command: string[];
	cwd: string;
	env: Environment;
	input: string;
	/** Both files are appended to, and may be the same. */
	stdoutPath: string;
	stderrPath: string;
	timeoutSeconds: number;
	/** Files and folders that the command writes, to be copied elsewhere as they grow, even if fanmeter dies. */
	keep: { from: string; to: string }[];
	/** The folders to remove if fanmeter dies while the command runs. */
	temporary: string[];
}

export interface Outcome {
	ending: "exited" | "timed-out" | "flooded" | "stopped";
	/** Null if it was killed, or could not start. */
	exitCode: number | null;
	/** This process stood still for a while, or the whole machine did, so `seconds` measures nothing. */
	suspended?: boolean;
	/** Null after exit code 0, and otherwise a clause such as "it exited with code 3". */
	failure: string | null;
	seconds: number;
	/** The command line as it was given to the system. */
	command: string[];
}

/** Runs and times a command. Nothing that it started is left running, even if this process is killed outright. */
export async function supervise(
	order: Omit<Job, "temporary">,
	{ scratch, workspace, signal }: Context,
): Promise<Outcome> {
	const job = { ...order, temporary: [scratch, workspace] };
	const supervisor = fork(entryPath("supervisor"), {
		detached: true,
		// The command can see where its parent stands.
		cwd: workspace,
		execArgv: [],
		env: { PATH: job.env.PATH },
		stdio: ["ignore", "ignore", "ignore", "ipc"],
	});
	// A send fails only when the supervisor has died, which its exit reports.
	const send = (message: Job | "stop"): boolean => supervisor.send(message, () => {});
	const stop = (): boolean => send("stop");
	const exited = once(supervisor, "exit");
	const start = performance.now();
	const wasSuspended = watchForSuspension();
	send(job);
	signal.addEventListener("abort", stop);
	if (signal.aborted) stop();
	const outcome = await Promise.race([once(supervisor, "message").then(([sent]) => sent as Outcome), exited]);
	const suspended = wasSuspended();
	signal.removeEventListener("abort", stop);
	if (supervisor.pid) kill(supervisor.pid);
	await exited;
	if (!Array.isArray(outcome)) return { ...outcome, suspended };
	const seconds = (performance.now() - start) / 1000;
	return {
		ending: "exited",
		exitCode: null,
		failure: "the process that watched it died",
		seconds,
		command: job.command,
	};
}
