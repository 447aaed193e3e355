import { posix } from "node:path";
import * as z from "zod";
import { BEHAVIOURS } from "../corpus/schema.js";
import { MAX_ARMS, MAX_ROUNDS, MAX_UNITS, SPAWN_FORMS } from "../options.js";

const name = z.string().regex(/^\w[\w.-]{0,39}$/, "give up to 40 ASCII letters, digits, dots, dashes or underscores");
const text = z.string().trim().min(1).max(100_000);

const word = z
	.string("give text: put quotes around a number, and around {unit}, {units} and {here}")
	.refine((given) => given === "{units}" || !given.includes("{units}"), "give {units} as a word of its own");

const command = z
	.array(word, {
		error: ({ input }) =>
			typeof input === "string" ? "give a list of words, such as [npm, test], since no shell reads it" : undefined,
	})
	.min(1);

const unit = z
	.string("give text: put quotes around a number")
	.regex(/^[^\s-](.*\S)?$/, 'give one line that neither starts with "-", as a flag would, nor has space around it')
	.max(500);

const agent = z.strictObject({
	description: text.describe("Tells the parent when to use this agent"),
	prompt: text.describe("The agent's system prompt"),
	model: text.optional(),
	tools: z.array(text).optional().describe("The default is all of the parent's"),
});

const arm = z.strictObject({
	name,
	behaviour: z
		.enum(BEHAVIOURS)
		.optional()
		.describe("Adds that order to the prompt, and checks that it was obeyed. An arm named after one has it already"),
	prompt: text.optional().describe("Replaces the experiment's prompt for this arm"),
	model: text.optional().describe("Replaces the experiment's model for this arm"),
	agents: z.record(name, agent).optional().describe("Subagent definitions, by type"),
	spawn_form: z.enum(SPAWN_FORMS).optional().describe("How the engine's parent words a fan-out. The default is items"),
	agent_type: name.optional().describe("The type of subagent to start. The default is the only one defined"),
});

const fields = z.strictObject({
	$schema: z.string().optional(),
	version: z.literal(1, "give the number 1, the only version that this release reads"),
	name: text.max(60),
	folder: text.optional().describe("Copied afresh for every run. Relative to this file"),
	setup: command.optional().describe("Runs once a round, in a copy of the folder or in an empty one"),
	units: z.array(unit).min(1).max(MAX_UNITS).describe("Paths in the folder or, with unit_command, any names"),
	unit_command: command.optional().describe("The command that does one unit's work, with {unit} in it"),
	commands: z.array(command).optional().describe("Other commands that agents may run. {unit} gives one for each unit"),
	allowed_tools: z.array(unit).optional().describe("Further Claude Code permission rules, such as Bash(npm test:*)"),
	prompt: text.optional().describe("What to do with each unit. The list of units is added to it"),
	model: text.optional(),
	rounds: z.union([z.int().min(1).max(MAX_ROUNDS), z.literal("auto")], `give auto, or 1 to ${MAX_ROUNDS}`).optional(),
	arms: z.array(arm).min(2).max(MAX_ARMS).describe("The last is the baseline"),
	check: command.describe("Runs in the folder after each run, with the reply on stdin. Exit code 0 means arrived"),
});

export type ExperimentFile = z.infer<typeof fields>;

export const experimentFileSchema = fields
	.superRefine((file, context) => {
		for (const [path, message] of faultsIn(file)) context.addIssue({ code: "custom", path, message });
	})
	.meta({ title: "fanmeter experiment" });

export function experimentJsonSchema(): string {
	return `${JSON.stringify(z.toJSONSchema(experimentFileSchema, { target: "draft-7" }), null, "\t")}\n`;
}

function* faultsIn(file: ExperimentFile): Generator<[(string | number)[], string]> {
	if (!file.folder && !file.setup) yield [["folder"], "give a folder, a setup command, or both"];
	for (const [at, name] of file.units.entries()) {
		if (file.units.indexOf(name) < at) yield [["units", at], "it is listed twice"];
		else if (!file.unit_command && file.units.slice(0, at).some((other) => overlap(other, name)))
			yield [["units", at], "it overlaps an earlier unit, so the controls cannot tell their work apart"];
		if (!file.unit_command && /^([/\\]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)/.test(name))
			yield [["units", at], "give a path inside the folder"];
	}
	const usesUnit = (words: ExperimentFile["setup"]): boolean => words?.join().includes("{unit}") ?? false;
	if (file.unit_command && !usesUnit(file.unit_command)) yield [["unit_command"], "put {unit} in one of its words"];
	for (const key of ["setup", "check"] as const)
		if (usesUnit(file[key])) yield [[key], "it runs once for all units, so give {units}, not {unit}"];
	for (const [at, { name, prompt, behaviour = name, agents = {}, agent_type, spawn_form }] of file.arms.entries()) {
		if (file.arms.findIndex((other) => other.name === name) < at) yield [["arms", at, "name"], "it is used twice"];
		if (!prompt && !file.prompt) yield [["arms", at, "prompt"], "missing, and there is none at the top to use instead"];
		if (spawn_form && behaviour !== "fanout") yield [["arms", at, "spawn_form"], "it needs behaviour: fanout"];
		if (agent_type && !Object.hasOwn(agents, agent_type))
			yield [["arms", at, "agent_type"], "it is not one of this arm's agents"];
	}
}

function overlap(one: string, other: string): boolean {
	const [a, b] = [posix.join("/", one, "/"), posix.join("/", other, "/")];
	return a.startsWith(b) || b.startsWith(a);
}
