import * as z from "zod";
import { BEHAVIOURS } from "../corpus/schema.js";
import { DRIVERS, MAX_ARMS, MAX_ROUNDS, MAX_TASKS, MAX_UNITS, MAX_WARMUPS, SPAWN_FORMS } from "../options.js";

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

const variableName = z.string().regex(/^[A-Za-z_]\w*$/, "give the name of a variable");

const variables = z.record(
	variableName,
	z.union([z.string(), z.number(), z.boolean()], "give text, a number, true or false"),
);

const agent = z.strictObject({
	description: text.describe("Tells the parent when to use this agent"),
	prompt: text.describe("The agent's system prompt"),
	model: text.optional(),
	tools: z.array(text).optional().describe("The default is all of the parent's"),
});

const mcpServer = z.union(
	[
		z.strictObject({ command: text, args: z.array(word).optional(), env: variables.optional() }),
		z.strictObject({ url: z.url(), headers: z.record(z.string(), z.string()).optional() }),
	],
	"give a command, with args and env if it needs them, or a url, with headers",
);

// A resume compares a digest of the parsed file, which follows the order of these keys: only ever add to it.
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
	overlay: text.optional().describe("A folder copied over the work: CLAUDE.md, .claude/, .mcp.json, AGENTS.md"),
	env: variables.optional().describe("Environment variables for the agent"),
	effort: name.optional().describe("The reasoning effort, as the client names it: low, medium, high and so on"),
	mcp_servers: z
		.record(z.string().regex(/^[\w-]+$/), mcpServer)
		.optional()
		.describe("By name. Their tools are allowed"),
	driver: z.enum(DRIVERS).optional().describe("What runs this arm. The default is --driver, or claude-code"),
	command: command.optional().describe("Any agent, in place of a driver. It gets the prompt on stdin"),
});

const task = z.strictObject({
	name,
	prompt: text.describe("It follows the arm's or the experiment's prompt, if there is one"),
	folder: text.optional().describe("Replaces the experiment's folder for this task"),
	setup: command.optional().describe("Replaces the experiment's setup for this task"),
	score: command.optional().describe("Replaces the experiment's score for this task"),
	commit: z
		.string("give text: put quotes around it")
		.regex(/^[0-9a-f]{7,64}$/, "give a commit's hash")
		.optional()
		.describe("The work is this commit's parent, with no history"),
	tests: z.array(unit).optional().describe("Files taken from the commit before the score runs. {tests} lists them"),
});

export const fields = z.strictObject({
	$schema: z.string().optional(),
	version: z.literal(1, "give the number 1, the only version that this release reads"),
	name: text.max(60),
	folder: text.optional().describe("Copied afresh for every run. Relative to this file"),
	setup: command.optional().describe("Runs once a round and task, in a copy of the folder or in an empty one"),
	units: z
		.array(unit)
		.min(1)
		.max(MAX_UNITS)
		.optional()
		.describe("Paths in the folder or, with unit_command, any names"),
	unit_command: command.optional().describe("The command that does one unit's work, with {unit} in it"),
	commands: z.array(command).optional().describe("Other commands that agents may run. {unit} gives one for each unit"),
	allowed_tools: z.array(unit).optional().describe("Further Claude Code permission rules, such as Bash(npm test:*)"),
	prompt: text.optional().describe("What to do. A task's prompt and the list of units are added to it"),
	model: text.optional(),
	rounds: z.union([z.int().min(1).max(MAX_ROUNDS), z.literal("auto")], `give auto, or 1 to ${MAX_ROUNDS}`).optional(),
	arms: z.array(arm).min(2).max(MAX_ARMS).describe("The last is the baseline"),
	check: command
		.optional()
		.describe("A control. Runs in the copy after each run, with the reply on stdin, and must exit with 0"),
	tasks: z.array(task).min(1).max(MAX_TASKS).optional().describe("Each arm does each task in each round"),
	score: command
		.optional()
		.describe(
			"Runs like check. Its last line gives the score, as a plain number from 0 to 1. With no number, its exit code does",
		),
	score_timeout: z.number().positive().max(1e6).optional().describe("Seconds. The default is a run's own limit"),
	warmup: z
		.int()
		.min(0)
		.max(MAX_WARMUPS)
		.optional()
		.describe("Whole unscored runs of each arm first. By default, one priming request"),
	repository: text.optional().describe("The git repository of the tasks' commits. Relative to this file"),
	score_env: z
		.array(variableName)
		.optional()
		.describe("Your variables that check and score get, such as a judge's key"),
	protect: z
		.array(unit)
		.optional()
		.describe("Further paths in the work whose changes are left out before check and score run"),
	editable: z.array(unit).optional().describe("Tests or their configuration that the task needs the agent to change"),
});

export type ExperimentFile = z.infer<typeof fields>;
export type FileArm = z.infer<typeof arm>;
export type FileTask = z.infer<typeof task>;
