import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { RunOrder } from "../drivers/driver.js";
import { KINDS } from "../drivers/kinds.js";
import type { Environment } from "../options.js";
import { withoutPathsTo, withoutSecretVariables } from "../process/environment.js";
import type { Work } from "../setup/experiment.js";
import type { Bench } from "./bench.js";
import { listSealed } from "./bounds.js";

/** An arm may name a gateway of its own, which a simulated run must not follow. */
const ROUTING =
	/^(ANTHROPIC|OPENAI|CODEX|GOOGLE|GEMINI|OLLAMA)_(\w+_)?(BASE_URL|API_KEY|AUTH_TOKEN)$|^CLAUDE_CODE_(USE_\w+|OAUTH_TOKEN)$/;

const seal = (bench: Bench, work: Work, env: Environment): Environment =>
	withoutPathsTo(
		listSealed(bench, work).map(({ folder }) => folder),
		env,
	);

/** `inherited` is what the driver passes on of the user's environment, with its own additions. */
export function agentEnvironment(bench: Bench, inherited: Environment, { arm, work, cwd }: RunOrder): Environment {
	const own = Object.entries(arm.env ?? {}).filter(([name]) => !bench.simulator || !ROUTING.test(name));
	return {
		...seal(bench, work, inherited),
		...Object.fromEntries(own),
		...work.variables,
		FANMETER_ARM: arm.name,
		PWD: cwd,
	};
}

/**
 * A check or a scorer runs the agent's code, so it gets only what every arm's agent got, and no secret. It is the same for
 * all arms, so that none is judged on other terms. A new HOME is made in `own`: the agent could write to the one that it had.
 */
export async function judgeEnvironment(bench: Bench, work: Work, own: string): Promise<Environment> {
	const { env, simulator, drivers, experiment } = bench;
	const replaced = experiment.arms.flatMap((arm) => Object.keys(arm.env ?? {})).filter((name) => name !== "PATH");
	const shared = Object.entries(simulator ? { PATH: env.PATH } : withoutSecretVariables(env)).filter(
		([name]) => !replaced.includes(name),
	);
	const hidesHome =
		simulator || replaced.includes("HOME") || [...drivers.values()].some(({ name }) => KINDS[name].homeVariable);
	const unset = Object.values(KINDS).flatMap(({ homeVariable }) => (homeVariable ? [[homeVariable, undefined]] : []));
	return {
		...seal(bench, work, Object.fromEntries(shared)),
		...(hidesHome && { HOME: await mkdtemp(join(own, "home-")), ...Object.fromEntries(unset) }),
	};
}
