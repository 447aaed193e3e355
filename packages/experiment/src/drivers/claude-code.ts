import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseStream } from "@fanmeter/stream-parser";
import { quote } from "shell-quote";
import { ExperimentError } from "../error.js";
import type { CacheTtl, Environment } from "../options.js";
import { writePrompt } from "../prompt.js";
import type { ArmPlan } from "../setup/experiment.js";
import { type Access, overlayModel, overlayServers, readAccess } from "./claude-settings.js";
import { type Client, type ClientKind, type Driver, type RunOrder, SIMULATOR_KEY } from "./driver.js";

const CACHE_SETTINGS: Record<CacheTtl, Environment> = {
	default: {},
	"5m": { FORCE_PROMPT_CACHING_5M: "1" },
	"1h": { ENABLE_PROMPT_CACHING_1H: "1", CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: "1h" },
	"1h-main": { CLAUDE_CODE_PROMPT_CACHE_TTL: "1h", CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: "5m" },
	off: { DISABLE_PROMPT_CACHING: "1" },
};
const OTHER_PROVIDERS = ["ANTHROPIC_AWS", "BEDROCK", "FOUNDRY", "MANTLE", "VERTEX"];
const EFFORTS = ["low", "medium", "high", "xhigh", "max"];

interface ClaudeSetup extends Client {
	cacheTtl: CacheTtl;
	/** Undefined for a simulated run. */
	access: Access | undefined;
}

export const CLAUDE_CODE: ClientKind = {
	configuration: ["CLAUDE.md", ".claude", ".mcp.json"],
	takes: ["effort", "mcp_servers", "agents"],
	baseTokens: { main: 22_000, subagent: 10_000 },
	foreignModels: /^(gpt-|o\d|gemini-)/,
	readModel: overlayModel,
	remedy: "Install it (npm install -g @anthropic-ai/claude-code), name it with --claude, or use --driver engine.",
	async open(client, arms, { sim, cacheTtl = "default" }, env) {
		for (const { name, effort, overlay } of arms) {
			if (overlay) await overlayServers(overlay.folder);
			if (!effort || EFFORTS.includes(effort)) continue;
			const message = `Arm ${name}: Claude Code has no effort "${effort}". Give one of ${EFFORTS.join(", ")}.`;
			throw new ExperimentError("no-driver", message);
		}
		return claudeCodeDriver({ ...client, cacheTtl, access: sim ? undefined : await readAccess(env) });
	},
};

function claudeCodeDriver(setup: ClaudeSetup): Driver {
	return {
		name: "claude-code",
		version: setup.version,
		async launch(order) {
			const command = [setup.program, ...argumentsFor(order), ...(await configure(order, setup.access))];
			const prompt = writePrompt(order.arm, order.work.units);
			const header = { type: "fanmeter", simulated: order.simulatorUrl !== undefined, prompt, command };
			return { command, env: environmentFor(order, setup), input: prompt, header };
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
export function bareEnvironment(home: string, { PATH }: Environment): Environment {
	return { PATH, HOME: home, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };
}

function argumentsFor({ arm, maxUsd }: RunOrder): string[] {
	return [
		["-p", "--output-format", "stream-json", "--verbose", "--forward-subagent-text"],
		["--setting-sources", "project", "--strict-mcp-config", "--no-session-persistence"],
		// Reading and editing inside the working folder need no rule in this mode.
		["--permission-mode", "acceptEdits"],
		[`--model=${arm.model}`],
		arm.effort ? [`--effort=${arm.effort}`] : [],
		arm.definitions ? ["--agents", JSON.stringify(arm.definitions)] : [],
		maxUsd === undefined ? [] : ["--max-budget-usd", maxUsd.toFixed(6)],
	].flat();
}

/** Both go in private files, since they may hold secrets, and the command line is on record. Gives the flags for them. */
async function configure({ arm, work, home, simulatorUrl }: RunOrder, access: Access | undefined): Promise<string[]> {
	const save = async (name: string, content: object): Promise<string> => {
		await writeFile(join(home, name), JSON.stringify(content), { mode: 0o600 });
		return join(home, name);
	};
	const mcpServers = await listServers(arm);
	const servers = Object.keys(mcpServers).map((name) => `mcp__${name.replace(/[^\w-]/g, "_")}`);
	const commands = work.commands.map((command) => `Bash(${quote(command).replace(/[\\()]/g, "\\$&")})`);
	const settings = {
		...access?.settings,
		// These settings outrank a project's, so that no overlay can lead a simulated run to a real model.
		...(simulatorUrl !== undefined && { env: simulatorRoute(simulatorUrl) }),
		permissions: { allow: ["Agent", "Task", "Skill", ...commands, ...servers, ...work.allowedTools] },
	};
	return [
		...["--settings", await save("settings.json", settings)],
		...(servers.length > 0 ? ["--mcp-config", await save("mcp.json", { mcpServers })] : []),
	];
}

/** `--strict-mcp-config` keeps the user's servers out, and with them the overlay's, so those are passed by name. */
async function listServers({ overlay, mcpServers = {} }: ArmPlan): Promise<Record<string, unknown>> {
	const own = Object.entries(mcpServers).map(([name, server]) => [
		name,
		"url" in server ? { type: "http", ...server } : server,
	]);
	return { ...(overlay && (await overlayServers(overlay.folder))), ...Object.fromEntries(own) };
}

function simulatorRoute(url: string): Environment {
	const off = OTHER_PROVIDERS.map((provider) => [`CLAUDE_CODE_USE_${provider}`, ""]);
	return { ...Object.fromEntries(off), ANTHROPIC_API_KEY: SIMULATOR_KEY, ANTHROPIC_BASE_URL: url };
}

function environmentFor(
	{ env, home, simulatorUrl, timeoutSeconds }: RunOrder,
	{ cacheTtl, access }: ClaudeSetup,
): Environment {
	const base =
		simulatorUrl === undefined
			? liveEnvironment({ ...env, ...access?.env }, cacheTtl)
			: { ...bareEnvironment(home, env), ...simulatorRoute(simulatorUrl) };
	// A unit's command must not be cut off, or sent to the background, before the run's own time is up.
	const commandMs = String(Math.ceil(timeoutSeconds * 1000));
	return { ...base, ...CACHE_SETTINGS[cacheTtl], BASH_DEFAULT_TIMEOUT_MS: commandMs, BASH_MAX_TIMEOUT_MS: commandMs };
}

function liveEnvironment(env: Environment, cacheTtl: CacheTtl): Environment {
	const overridden = (name: string): boolean => cacheTtl !== "default" && /PROMPT_CACH(ING|E_TTL)/.test(name);
	const kept = Object.entries(env).filter(([name]) => !overridden(name));
	// An update half way would put two releases into one corpus.
	return { ...Object.fromEntries(kept), DISABLE_AUTOUPDATER: "1" };
}
