import { type Change, READER, type Setting } from "../types.js";
import {
	type Client,
	compactBeforeBreak,
	compareWithColleague,
	inlineRule,
	isPlainName,
	nameParts,
	packInto,
	READER_DESCRIPTION,
	READER_PROMPT,
	readingRule,
	startOneFirst,
	typeOf,
} from "./client.js";

/** It compacts when this much of its window is left. */
const COMPACTION_HEADROOM_TOKENS = 33_000;
const READING_TOOLS = "Read, Grep, Glob, Bash";
/** Tools that ordinary work goes on without. */
const OPTIONAL_TOOLS =
	/^(Workflow|ScheduleWakeup|ReportFindings|ListAgents|NotebookEdit|Monitor|Artifact\w*|Cron\w+|(Enter|Exit)Worktree)$/;
/** A file of the same name replaces one of these, prompt and all. */
const REPLACEABLE = new Map([
	[
		"Explore",
		{
			description: "Searches the code to answer a question. It changes nothing.",
			prompt: READER_PROMPT,
			tools: READING_TOOLS,
		},
	],
	[
		"Plan",
		{
			description: "Studies the code, and plans a change. It changes nothing.",
			prompt: "Read what you need, change no file, and reply with a plan in steps that names the files to change.",
			tools: READING_TOOLS,
		},
	],
	[
		"general-purpose",
		{
			description: "Does a task of several steps on its own.",
			prompt: "Do the task, and reply with what you did and found.",
			tools: undefined,
		},
	],
]);
/** These read no file of the user's. */
const FIXED_AGENTS = ["workflow-subagent", "claude-code-guide", "statusline-setup", "claude", "fork", "teammate"];
/** These take their model from one variable, which Explore and Plan pass over. */
const DEFAULT_MODEL_AGENTS = ["general-purpose", "workflow-subagent"];

export const CLAUDE_CODE: Client = {
	folder: { usual: "~/.claude", variable: "CLAUDE_CONFIG_DIR" },
	canLeaveOut: (part) => /^(mcp|skill) [\w.-]+$/.test(part) || OPTIONAL_TOOLS.test(part.replace(/^tool /, "")),
	remedies: {
		"cache-lifetime"(change) {
			const { scope, lifetime } = change;
			if (typeof scope === "object") return editAgent(change, { "experimental.cacheTtl": `${lifetime}` });
			const name = scope === "main" ? "promptCacheTtl" : "subagentPromptCacheTtl";
			return { ...settings({ [name]: lifetime }), was: { [name]: lifetime === "1h" ? "5m" : "1h" } };
		},
		"delegate-reading": (change) => [
			instruct(readingRule(change)),
			{
				...agentFile(READER, { tools: READING_TOOLS, model: isPlainName(change.model) ? change.model : "inherit" }),
				draft: draftAgent(READER, { description: READER_DESCRIPTION, prompt: READER_PROMPT }),
			},
		],
		"long-context": ({ tokens = 0 }) => settings({ autoCompactWindow: tokens + COMPACTION_HEADROOM_TOKENS }),
		// `idleCompaction` can only turn off what the maker has turned on for an account.
		"cold-return": () => compactBeforeBreak("/compact"),
		prefix: (change) => (change.parts ? leaveOut(change) : compareWithColleague("/context")),
		"main-model": ({ model, was = [] }) => ({ ...settings({ model }), was: { model: was[0] } }),
		// The newest models pass over an `effortLevel` that is not set for them by name.
		effort({ effort, was = [], models = [] }) {
			const at = (effortLevel?: string) => ({
				modelSettings: Object.fromEntries(
					models.map((model) => [model.replace(/(-\d{8})?(\[1m\])?$/, ""), { effortLevel }]),
				),
			});
			return { ...settings(at(effort)), was: at(was[0]) };
		},
		"fast-mode": () => ({ ...settings({ fastMode: false }), remark: "a scripted run takes it from --settings alone" }),
		"cheaper-model"(change) {
			if (!DEFAULT_MODEL_AGENTS.includes(`${typeOf(change)}`)) return editAgent(change, { model: `${change.model}` });
			const remark = "it moves general-purpose, workflow agents, and your own that name no model";
			return { ...settings({ env: { CLAUDE_CODE_SUBAGENT_MODEL: change.model } }), remark };
		},
		"agent-floor": (change) => editAgent(change, { tools: change.tools?.filter(isPlainName).join(", ") || "Read" }),
		"shared-prefix": (change) => instruct(startOneFirst(change)),
		"shared-reads"(change) {
			const file = editAgent(change, {})?.file;
			return file ? packInto(`in the body of ${file}`) : null;
		},
		"work-inline"(change) {
			const type = typeOf(change);
			if (type === null) return instruct(inlineRule(change));
			return settings({ permissions: { deny: [type === "workflow-subagent" ? "Workflow" : `Agent(${type})`] } });
		},
	},
};

function settings(values: Record<string, unknown>): Setting & { kind: "json" } {
	const overridden_by = [".claude/settings.local.json", ".claude/settings.json"];
	return { kind: "json", file: "~/.claude/settings.json", values, overridden_by };
}

function instruct(text: string): Setting {
	return { kind: "instruction", file: "~/.claude/CLAUDE.md", text };
}

function agentFile(name: string, fields: Record<string, string>): Setting & { kind: "agent" } {
	const file = `.claude/agents/${name}.md`;
	return { kind: "agent", file: `~/${file}`, replaced_by: [file], name, fields, built_in: REPLACEABLE.has(name) };
}

/** A plugin's agents have no file of the user's. */
function editAgent(change: Change, fields: Record<string, string>): Setting | null {
	const name = typeOf(change);
	if (!isPlainName(name) || FIXED_AGENTS.includes(name)) return null;
	const builtIn = REPLACEABLE.get(name);
	const draft = draftAgent(
		name,
		builtIn ?? { description: "Does one task on its own.", prompt: "Do the task, and report." },
	);
	const remark = builtIn && "it replaces the built-in agent, prompt and all";
	return { ...agentFile(name, fields), draft, must_exist: !builtIn, remark };
}

function draftAgent(
	name: string,
	{ description, prompt, tools }: { description: string; prompt: string; tools?: string },
): string {
	return `---\nname: ${name}\ndescription: ${description}\n${tools ? `tools: ${tools}\n` : ""}---\n\n${prompt}\n`;
}

/** A skill that is hidden from the model can still be typed. */
function leaveOut(change: Change): Setting {
	const deny = [...nameParts(change, "tool"), ...nameParts(change, "mcp").map((server) => `mcp__${server}`)];
	const skills = nameParts(change, "skill").map((skill) => [skill, "user-invocable-only"]);
	return settings({
		...(deny.length > 0 && { permissions: { deny } }),
		...(skills.length > 0 && { skillOverrides: Object.fromEntries(skills) }),
	});
}
