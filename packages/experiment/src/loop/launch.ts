import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Driver, RunOrder } from "../drivers/driver.js";
import type { Environment } from "../options.js";
import { readEnd } from "../process/output.js";
import { type Outcome, supervise } from "../process/supervise.js";
import type { Bench } from "./bench.js";
import { agentEnvironment } from "./environments.js";
import { followSpend } from "./spend.js";
import { makePrivateFolder } from "./store.js";

export interface Launched {
	outcome: Outcome;
	stderr: string;
	env: Environment;
	/** It was stopped because of what it had spent. */
	stoppedAtCap: boolean;
}

/**
 * Runs the agent's process to its end, and keeps what it printed and what the simulator billed. The agent writes into its
 * own folder, and the supervisor copies from there, since even an open file would tell it where the results lie.
 */
export async function launch(bench: Bench, driver: Driver, order: RunOrder, rawPath: string): Promise<Launched> {
	const { cwd, timeoutSeconds, maxUsd } = order;
	const beside = (ending: string): string => rawPath.replace(/jsonl$/, ending);
	const [stdoutPath, stderrPath] = [join(dirname(cwd), "stdout"), join(dirname(cwd), "stderr")];
	const { header, records, ...job } = await driver.launch(order);
	await makePrivateFolder(dirname(rawPath));
	await writeFile(rawPath, "", { flag: "wx", mode: 0o600 });
	await writeFile(stdoutPath, header ? `${JSON.stringify(header)}\n` : "");
	const keep = Object.entries({ jsonl: stdoutPath, "stderr.txt": stderrPath, ...records }).map(([ending, from]) => ({
		from,
		to: beside(ending),
	}));
	const env = agentEnvironment(bench, job.env, order);

	const [cap, ended] = [new AbortController(), new AbortController()];
	const following =
		maxUsd !== undefined &&
		followSpend({ driver, rawPath, pricer: bench.pricer, maxUsd }, ended.signal).then(
			(reached) => reached && cap.abort(),
		);
	const outcome = await supervise(
		{ ...job, env, cwd, stdoutPath, stderrPath, keep, timeoutSeconds },
		{ ...bench, signal: AbortSignal.any([bench.signal, cap.signal]) },
	).finally(() => ended.abort());
	await following;

	const stderr = await readEnd(beside("stderr.txt")).catch(() => "");
	const ledger = await bench.simulator?.takeLedger();
	if (ledger) await writeFile(beside("ledger.json"), JSON.stringify(ledger, null, "\t"), { mode: 0o600 });
	return { outcome, stderr, env, stoppedAtCap: cap.signal.aborted && outcome.ending === "stopped" };
}
