import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Driver, Launch, RunOrder } from "../drivers/driver.js";
import type { Environment } from "../options.js";
import { readEnd } from "../process/output.js";
import { type Outcome, supervise } from "../process/supervise.js";
import type { Bench } from "./bench.js";

/** An arm may name a gateway of its own, which a simulated run must not follow. */
const ROUTING = /^(ANTHROPIC|OPENAI|CODEX)_(\w+_)?(BASE_URL|API_KEY|AUTH_TOKEN)$|^CLAUDE_CODE_(USE_\w+|OAUTH_TOKEN)$/;

export interface Launched {
	outcome: Outcome;
	stderr: string;
	env: Environment;
}

/** Runs the agent's process to its end, and keeps what it printed and what the simulator billed. */
export async function launch(bench: Bench, driver: Driver, order: RunOrder): Promise<Launched> {
	const { cwd, rawPath: stdoutPath, timeoutSeconds } = order;
	const beside = (ending: string): string => stdoutPath.replace(/jsonl$/, ending);
	await mkdir(dirname(stdoutPath), { recursive: true });
	const { header, ...job } = await driver.launch(order);
	await writeFile(stdoutPath, header ? `${JSON.stringify(header)}\n` : "", { flag: "wx" });
	const stderrPath = beside("stderr.txt");
	const env = agentEnvironment(job, order);
	const outcome = await supervise(
		{ ...job, env, cwd, stdoutPath, stderrPath, timeoutSeconds, scratch: bench.scratch },
		bench.signal,
	);
	const stderr = await readEnd(stderrPath);
	if (stderr === "") await rm(stderrPath);
	const ledger = await bench.simulator?.takeLedger();
	if (ledger) await writeFile(beside("ledger.json"), JSON.stringify(ledger, null, "\t"));
	return { outcome, stderr, env };
}

function agentEnvironment({ env }: Pick<Launch, "env">, { arm, work, cwd, simulatorUrl }: RunOrder): Environment {
	const { hiddenFolder } = work;
	const inherited = Object.entries(env).filter(
		([name, value]) => !hiddenFolder || !value?.includes(hiddenFolder) || /^(PATH|HOME|\w+_CONFIG_DIR)$/.test(name),
	);
	const own = Object.entries(arm.env ?? {}).filter(([name]) => simulatorUrl === undefined || !ROUTING.test(name));
	return { ...Object.fromEntries([...inherited, ...own]), ...work.variables, FANMETER_ARM: arm.name, PWD: cwd };
}
