import { BEHAVIOURS } from "../corpus/schema.js";
import { KINDS } from "../drivers/kinds.js";
import { DEFAULTS, type ExperimentOptions } from "../options.js";
import type { ArmPlan, McpServer } from "../setup/experiment.js";
import { checkCommand } from "./check-command.js";
import type { ExperimentFile, FileArm } from "./fields.js";
import { fillCommand, fillWord } from "./placeholders.js";
import type { Source } from "./source.js";

/** An option replaces the file's top-level value, but never an arm's own. */
export async function planArm(arm: FileArm, source: Source, options: ExperimentOptions): Promise<ArmPlan> {
	const { path, file, here, context } = source;
	const field = `arms[${file.arms.indexOf(arm)}]`;
	const named = file.units && BEHAVIOURS.find((known) => known === arm.name);
	const behaviour = arm.behaviour ?? named ?? null;
	const types = Object.keys(arm.agents ?? {});
	const delegates = behaviour === "fanout" || behaviour === "packed";

	const command = arm.command && fillCommand(arm.command, { here });
	if (command) await checkCommand(`${path}: ${field}.command`, command, here, context.env);
	const overlay = arm.overlay === undefined ? undefined : await source.snapshot(`${field}.overlay`, arm.overlay);
	const { readModel } = KINDS[command ? "command" : (arm.driver ?? options.driver ?? DEFAULTS.driver)];
	const ownModel = arm.model ?? (overlay && (await readModel?.(overlay.folder)));
	return {
		name: arm.name,
		behaviour,
		task: arm.prompt ?? file.prompt ?? "",
		model: ownModel ?? sharedModel(file, options, arm.driver),
		definitions: arm.agents,
		spawnForm: arm.spawn_form,
		agentType: arm.agent_type ?? (delegates && types.length === 1 ? types[0] : undefined),
		driver: arm.driver,
		command,
		overlay,
		env: fillVariables(arm.env, here),
		effort: arm.effort,
		mcpServers: arm.mcp_servers && mapValues(arm.mcp_servers, (server) => planServer(server, here)),
	};
}

/** An arm that brings another provider's client into an experiment on Claude does not take the experiment's model. */
function sharedModel(file: ExperimentFile, options: ExperimentOptions, armDriver?: FileArm["driver"]): string {
	const given = options.model ?? file.model;
	const own = DEFAULTS.ownModels[armDriver ?? options.driver ?? DEFAULTS.driver];
	return (armDriver && given?.startsWith("claude") ? own : undefined) ?? given ?? own ?? DEFAULTS.model;
}

function planServer(server: NonNullable<FileArm["mcp_servers"]>[string], here: string): McpServer {
	if ("url" in server) return server;
	const [command = "", ...args] = fillCommand([server.command, ...(server.args ?? [])], { here });
	return { command, args, env: fillVariables(server.env, here) };
}

function fillVariables(variables: FileArm["env"], here: string): Record<string, string> {
	return mapValues(variables ?? {}, (value) => fillWord(String(value), { here }));
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
	return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
