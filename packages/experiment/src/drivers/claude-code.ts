import { parseStream } from "@fanmeter/stream-parser";
import { quote } from "shell-quote";
import type { CacheTtl, Environment } from "../options.js";
import { writePrompt } from "../prompt.js";
import { type Driver, type RunOrder, SIMULATOR_KEY } from "./driver.js";

const CACHE_SETTINGS: Record<CacheTtl, NodeJS.ProcessEnv> = {
	default: {},
	"5m": { FORCE_PROMPT_CACHING_5M: "1" },
	"1h": { ENABLE_PROMPT_CACHING_1H: "1", CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: "1h" },
	"1h-main": { CLAUDE_CODE_PROMPT_CACHE_TTL: "1h", CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: "5m" },
	off: { DISABLE_PROMPT_CACHING: "1" },
};

export function claudeCodeDriver(program: string, version: string, cacheTtl: CacheTtl): Driver {
	return {
		name: "claude-code",
		version,
		launch(order) {
			const command = [program, ...argumentsFor(order)];
			const prompt = writePrompt(order.arm, order.work.units);
			const header = { type: "fanmeter", simulated: order.simulatorUrl !== undefined, prompt, command };
			return { command, env: environmentFor(order, cacheTtl), input: prompt, header };
		},
		isIsolated,
		parseEvents: (raw) => parseStream(raw),
		// Dollars are the only limit that it is given.
		reachedCap: (events) => events.some((event) => event.type === "run.finished" && event.status === "limit"),
	};
}

export function isIsolated(command: string[]): boolean {
	const sources = command.flatMap((word, at) => (word === "--setting-sources" ? [command[at + 1]] : []));
	return sources.length === 1 && sources[0] === "project";
}

/** Holds no key and no setting of the user's, so that a simulated run can neither spend nor be coloured by them. */
export function bareEnvironment(home: string, { PATH }: Environment): NodeJS.ProcessEnv {
	return { PATH, HOME: home, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };
}

function argumentsFor({ arm, work, maxUsd }: RunOrder): string[] {
	const commands = work.commands.map((command) => `Bash(${quote(command).replace(/[\\()]/g, "\\$&")})`);
	return [
		["-p", "--output-format", "stream-json", "--verbose", "--forward-subagent-text"],
		["--setting-sources", "project", "--strict-mcp-config", "--no-session-persistence"],
		// Reading and editing inside the working folder need no rule in this mode.
		["--permission-mode", "acceptEdits"],
		// As JSON, because --allowedTools splits a rule at a space or comma that follows a bracket.
		["--settings", JSON.stringify({ permissions: { allow: ["Agent", "Task", ...commands, ...work.allowedTools] } })],
		[`--model=${arm.model}`],
		arm.definitions ? ["--agents", JSON.stringify(arm.definitions)] : [],
		maxUsd === undefined ? [] : ["--max-budget-usd", maxUsd.toFixed(6)],
	].flat();
}

function environmentFor({ env, home, simulatorUrl, timeoutSeconds }: RunOrder, cacheTtl: CacheTtl): NodeJS.ProcessEnv {
	const base =
		simulatorUrl === undefined
			? liveEnvironment(env, cacheTtl)
			: { ...bareEnvironment(home, env), ANTHROPIC_API_KEY: SIMULATOR_KEY, ANTHROPIC_BASE_URL: simulatorUrl };
	// A unit's command must not be cut off, or sent to the background, before the run's own time is up.
	const commandMs = String(Math.ceil(timeoutSeconds * 1000));
	return { ...base, ...CACHE_SETTINGS[cacheTtl], BASH_DEFAULT_TIMEOUT_MS: commandMs, BASH_MAX_TIMEOUT_MS: commandMs };
}

function liveEnvironment(env: Environment, cacheTtl: CacheTtl): NodeJS.ProcessEnv {
	const overridden = (name: string): boolean => cacheTtl !== "default" && /PROMPT_CACH(ING|E_TTL)/.test(name);
	const kept = Object.entries(env).filter(([name]) => !overridden(name));
	// An update half way would put two releases into one corpus.
	return { ...Object.fromEntries(kept), DISABLE_AUTOUPDATER: "1" };
}
