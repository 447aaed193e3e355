import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "@fanmeter/events";
import { ExperimentError } from "../error.js";
import type { ExperimentOptions } from "../options.js";
import type { Context } from "../process/context.js";
import type { ArmPlan } from "../setup/experiment.js";
import { CLAUDE_EFFORTS, claudeCodeDriver } from "./claude-code.js";
import { overlayServers, readAccess } from "./claude-settings.js";
import { codexDriver } from "./codex.js";
import { readCodexAccess } from "./codex-settings.js";
import { commandDriver } from "./command.js";
import { ANY_CONFIGURATION, CONFIGURATION, type Driver } from "./driver.js";
import { checkForEngine } from "./engine/check.js";
import { engineDriver } from "./engine/driver.js";
import { findClient, missingClient } from "./find-client.js";

/** What each driver can do of what an arm may ask for. The rest is refused, since the arm would not be what its file says. */
const FEATURES: { field: string; isAsked: (arm: ArmPlan) => unknown; drivers: Driver["name"][] }[] = [
	{ field: "effort", isAsked: (arm) => arm.effort, drivers: ["claude-code", "codex"] },
	{ field: "mcp_servers", isAsked: (arm) => arm.mcpServers, drivers: ["claude-code", "codex"] },
	{ field: "agents", isAsked: (arm) => arm.definitions, drivers: ["claude-code", "engine"] },
];

/** A gateway may serve these to a live run. The simulator stands in for the client's own provider, which does not. */
const FOREIGN_MODELS: Partial<Record<Driver["name"], RegExp>> = {
	"claude-code": /^(gpt-|o\d|gemini-)/,
	codex: /^(claude|gemini)-/,
};

/** Each arm's driver, by the arm's name. */
export async function chooseDrivers(
	arms: ArmPlan[],
	options: ExperimentOptions,
	context: Context,
	notify: (message: string) => void,
): Promise<Map<string, Driver>> {
	const chosen = new Map<string, Driver>();
	const groups = groupBy(arms, (arm) => (arm.command ? "command" : (arm.driver ?? options.driver)));
	for (const [name, group] of groups) {
		let driver = await openDriver(name ?? "claude-code", group, options, context);
		if (!driver && name === undefined && options.sim) {
			notify("Claude Code is not installed, so fanmeter's own engine runs the agents (--driver engine).");
			driver = await openDriver("engine", group, options, context);
		}
		if (!driver) throw missingClient(name === "codex" ? "codex" : "claude");
		for (const arm of group) {
			chosen.set(arm.name, checkArm(arm, driver, options));
			warnOfUnreadOverlay(arm, driver, notify);
		}
	}
	const unused = (option: "claude" | "codex", name: string): boolean =>
		options[option] !== undefined && ![...chosen.values()].some((driver) => driver.name === name);
	if (unused("claude", "claude-code") || unused("codex", "codex"))
		throw new ExperimentError(
			"bad-option",
			"--claude or --codex names a program that no arm runs on. Leave it out, or give that --driver.",
		);
	return chosen;
}

async function openDriver(
	name: Driver["name"],
	arms: ArmPlan[],
	options: ExperimentOptions,
	context: Context,
): Promise<Driver | null> {
	if (name === "command") return commandDriver;
	if (name === "engine") {
		// Another arm may be the one that runs on it.
		checkForEngine(arms, { ...options, claude: undefined }, context.env);
		return engineDriver;
	}
	const client = await findClient(name === "codex" ? "codex" : "claude", options, context);
	if (!client) return null;
	if (name === "codex") {
		if ((options.cacheTtl ?? "default") !== "default")
			throw new ExperimentError("bad-option", "Codex has no setting for the cache's lifetime. Leave out --cache-ttl.");
		return codexDriver({ ...client, access: options.sim ? undefined : await readCodexAccess(context.env) });
	}
	for (const { overlay } of arms) if (overlay) await overlayServers(overlay.folder);
	const access = options.sim ? undefined : await readAccess(context.env);
	return claudeCodeDriver({ ...client, cacheTtl: options.cacheTtl ?? "default", access });
}

function checkArm(arm: ArmPlan, driver: Driver, { sim }: ExperimentOptions): Driver {
	const refuse = (message: string): never => {
		throw new ExperimentError("no-driver", message);
	};
	if (arm.spawnForm && driver.name !== "engine")
		refuse(`The arm ${arm.name} is a way to call the engine's tool. Add --driver engine.`);
	for (const { field, isAsked, drivers } of FEATURES)
		if (isAsked(arm) && !drivers.includes(driver.name))
			refuse(
				`Arm ${arm.name}: the ${driver.name} driver takes no ${field}. Leave it out, or use ${drivers.join(" or ")}.`,
			);
	if (arm.effort && driver.name === "claude-code" && !CLAUDE_EFFORTS.includes(arm.effort))
		refuse(`Arm ${arm.name}: Claude Code has no effort "${arm.effort}". Give one of ${CLAUDE_EFFORTS.join(", ")}.`);
	if (sim && FOREIGN_MODELS[driver.name]?.test(arm.model))
		refuse(
			`Arm ${arm.name}: the provider of the ${driver.name} driver does not serve ${arm.model}, so neither does the simulator. Give another --model, or use --driver engine.`,
		);
	return driver;
}

/** An overlay may serve several clients, so this warns only when all of its configuration is for others. */
function warnOfUnreadOverlay({ name, overlay }: ArmPlan, driver: Driver, notify: (message: string) => void): void {
	if (!overlay || driver.name === "command") return;
	const read = CONFIGURATION[driver.name];
	const held = ANY_CONFIGURATION.filter((file) => existsSync(join(overlay.folder, file)));
	if (held.length > 0 && !held.some((file) => read.includes(file)))
		notify(
			`warning: the overlay of ${name} holds ${held.join(" and ")}, but the ${driver.name} driver takes its configuration from ${read.join(", ")}.`,
		);
}
