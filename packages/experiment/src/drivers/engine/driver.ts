import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunOptions } from "@fanmeter/delegation";
import type { RunEvent } from "@fanmeter/events";
import { readText } from "../../data-file.js";
import { entryPath } from "../../entries/path.js";
import { writePrompt } from "../../prompt.js";
import type { AgentDefinition } from "../../setup/experiment.js";
import type { Driver, DriverKind, RunOrder } from "../driver.js";
import { simulatedEndpoints } from "./models.js";

export const ENGINE_TOOLS = ["Read", "LS", "Write", "Bash"];

export interface EngineJob
	extends Pick<RunOptions, "prompt" | "instructions" | "limits" | "prices" | "sharedPrefix" | "simulated"> {
	model: string;
	definitions: Record<string, AgentDefinition>;
	commands: string[][];
}

export const ENGINE: DriverKind = {
	configuration: ["AGENTS.md", "CLAUDE.md"],
	takes: ["agents"],
	baseTokens: { main: 1000, subagent: 1000 },
};

export const engineDriver: Driver = {
	name: "engine",
	launch: async (order) => ({
		command: [process.execPath, entryPath("engine-run")],
		env: environmentFor(order),
		input: JSON.stringify({ ...jobFor(order), instructions: await readInstructions(order) }),
	}),
	isIsolated: () => undefined,
	// What follows the last line break is nothing, or a line that a kill cut short.
	parseEvents: (raw) =>
		raw
			.split("\n")
			.slice(0, -1)
			.map((line) => JSON.parse(line)),
	reachedCap,
};

function environmentFor({ env, home, simulatorUrl }: RunOrder): NodeJS.ProcessEnv {
	return simulatorUrl === undefined ? env : { PATH: env.PATH, HOME: home, ...simulatedEndpoints(simulatorUrl) };
}

/** Only where configurations are compared. Work on units is measured with no instructions, whatever its folder holds. */
async function readInstructions({ arm, work, cwd }: RunOrder): Promise<string | undefined> {
	if (!arm.overlay && !work.variables?.FANMETER_TASK) return undefined;
	const path = ENGINE.configuration.map((name) => join(cwd, name)).find(existsSync);
	return path && readText(path);
}

function jobFor({ arm, work, maxUsd, priceList, simulatorUrl, timeoutSeconds }: RunOrder): EngineJob {
	const spawnForm = arm.spawnForm ?? (arm.behaviour === "fanout" ? "items" : undefined);
	const n = work.units.length;
	return {
		prompt: writePrompt({ ...arm, spawnForm }, work.units),
		model: arm.model,
		definitions: arm.definitions ?? {},
		commands: work.commands,
		prices: priceList,
		sharedPrefix: spawnForm === "plain" ? "off" : "auto",
		simulated: simulatorUrl !== undefined,
		// Wide enough that the arms are measured, not the limits. The supervisor keeps the time.
		limits: {
			maxUsd: maxUsd ?? 1e6,
			maxAgents: 50 + n,
			maxConcurrentCalls: 8 + n,
			maxTurns: 200 + n,
			maxResultChars: 4_000_000,
			maxSeconds: timeoutSeconds + 60,
			maxToolSeconds: timeoutSeconds + 60,
		},
	};
}

/**
 * Near its cap the engine makes calls wait for each other, which would spoil the timing without a word. It cannot have
 * done so while there was always room for two more calls: one to start, and the root's answer that it keeps back.
 */
function reachedCap(events: RunEvent[], maxUsd: number): boolean {
	const held = new Map<string, number>();
	let [peak, largest] = [0, 0];
	for (const event of events) {
		if (event.type === "warning" && ["budget-reached", "wrapped-up"].includes(event.code)) return true;
		if (event.type === "request.finished") held.set(event.request_id, event.record.cost_usd ?? 0);
		if (event.type !== "request.started") continue;
		held.set(event.request_id, event.reserved_usd ?? 0);
		largest = Math.max(largest, event.reserved_usd ?? 0);
		peak = Math.max(
			peak,
			[...held.values()].reduce((sum, usd) => sum + usd),
		);
	}
	// A lone agent has nobody to wait for. The cap can only shorten its reply, and then its call holds all that is left.
	const delegated = events.some((event) => event.type === "agent.spawned" && event.depth > 0);
	return peak + (delegated ? 2 * largest : 0) > 0.99 * maxUsd;
}
