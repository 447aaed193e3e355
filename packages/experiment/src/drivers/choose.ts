import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLIENT_LABELS, groupBy } from "@fanmeter/events";
import { ExperimentError } from "../error.js";
import { DEFAULTS, DRIVEN_CLIENTS, DRIVERS, type ExperimentOptions, PROGRAMS } from "../options.js";
import type { Context } from "../process/context.js";
import type { ArmPlan } from "../setup/experiment.js";
import { commandDriver } from "./command.js";
import type { Driver, DriverKind } from "./driver.js";
import { checkForEngine } from "./engine/check.js";
import { engineDriver } from "./engine/driver.js";
import { findClient, missingClient } from "./find-client.js";
import { ANY_CONFIGURATION, KINDS } from "./kinds.js";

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
		const driver = await openDriver(name, group, options, context, notify);
		for (const arm of group) {
			chosen.set(arm.name, checkArm(arm, driver, options));
			warnOfUnreadOverlay(arm, driver, notify);
		}
	}
	const used = new Set([...chosen.values()].map(({ name }) => name));
	const unused = DRIVEN_CLIENTS.find((name) => options[PROGRAMS[name]] !== undefined && !used.has(name));
	if (unused)
		throw new ExperimentError(
			"bad-option",
			`--${PROGRAMS[unused]} names a program that no arm runs on. Leave it out, or give --driver ${unused}.`,
		);
	return chosen;
}

async function openDriver(
	asked: Driver["name"] | undefined,
	arms: ArmPlan[],
	options: ExperimentOptions,
	context: Context,
	notify: (message: string) => void,
): Promise<Driver> {
	const name = asked ?? DEFAULTS.driver;
	if (name === "command") return commandDriver;
	if (name !== "engine") {
		const client = await findClient(name, options, context);
		if (client) return KINDS[name].open(client, arms, options, context.env);
		if (asked || !options.sim) throw missingClient(name);
		notify(`${CLIENT_LABELS[name]} is not installed, so fanmeter's own engine runs the agents (--driver engine).`);
	}
	checkForEngine(arms, options, context.env);
	return engineDriver;
}

function checkArm(arm: ArmPlan, driver: Driver, { sim }: ExperimentOptions): Driver {
	const refuse = (message: string): never => {
		throw new ExperimentError("no-driver", message);
	};
	if (arm.spawnForm && driver.name !== "engine")
		refuse(`The arm ${arm.name} is a way to call the engine's tool. Add --driver engine.`);
	const asked = { effort: arm.effort, mcp_servers: arm.mcpServers, agents: arm.definitions };
	for (const field of Object.keys(asked) as DriverKind["takes"]) {
		if (!asked[field] || KINDS[driver.name].takes.includes(field)) continue;
		const able = DRIVERS.filter((name) => KINDS[name].takes.includes(field));
		refuse(`Arm ${arm.name}: the ${driver.name} driver takes no ${field}. Leave it out, or use ${able.join(" or ")}.`);
	}
	if (sim && KINDS[driver.name].foreignModels?.test(arm.model))
		refuse(
			`Arm ${arm.name}: the provider of the ${driver.name} driver does not serve ${arm.model}, so neither does the simulator. Give another --model, or use --driver engine.`,
		);
	return driver;
}

/** An overlay may serve several clients, so this warns only when all of its configuration is for others. */
function warnOfUnreadOverlay({ name, overlay }: ArmPlan, driver: Driver, notify: (message: string) => void): void {
	if (!overlay || driver.name === "command") return;
	const read = KINDS[driver.name].configuration;
	const held = ANY_CONFIGURATION.filter((file) => existsSync(join(overlay.folder, file)));
	if (held.length > 0 && !held.some((file) => read.includes(file)))
		notify(
			`warning: the overlay of ${name} holds ${held.join(" and ")}, but the ${driver.name} driver takes its configuration from ${read.join(", ")}.`,
		);
}
