import { readRuns } from "@fanmeter/stream-parser/node";
import { writePrompt } from "../prompt.js";
import { bareEnvironment } from "./claude-code.js";
import type { Driver, RunOrder } from "./driver.js";
import { simulatedEndpoints } from "./engine/models.js";

/** Any agent: the prompt goes to its stdin. Its stdout is metered if it is a stream that we read, and is otherwise the reply. */
export const commandDriver: Driver = {
	name: "command",
	launch: (order) => ({
		command: order.arm.command ?? [],
		env: { ...environmentFor(order), FANMETER_MODEL: order.arm.model, FANMETER_MAX_USD: order.maxUsd?.toFixed(6) },
		input: writePrompt(order.arm, order.work.units),
	}),
	isIsolated: () => undefined,
	async readRuns(rawPath) {
		// What no source can read is a reply like any other.
		const read = await readRuns([rawPath]).catch(() => null);
		return read?.runs.map(({ events }) => events) ?? [];
	},
	reachedCap: () => false,
};

function environmentFor({ env, home, simulatorUrl }: RunOrder): RunOrder["env"] {
	if (simulatorUrl === undefined) return env;
	return { ...bareEnvironment(home, env), ...simulatedEndpoints(simulatorUrl) };
}
