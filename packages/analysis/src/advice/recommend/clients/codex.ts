import { READER, type Setting } from "../types.js";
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

/** A file of the same name replaces one of these. */
const REPLACEABLE = new Map([
	["explorer", { description: "Searches the code to answer a question. It changes nothing.", prompt: READER_PROMPT }],
	[
		"worker",
		{ description: "Does one part of a change on its own.", prompt: "Do the task, and reply with what you changed." },
	],
]);
/** These read no file of the user's, and have no setting. */
const FIXED_AGENTS = ["guardian", "compact", "memory_consolidation", "other"];

export const CODEX: Client = {
	folder: { usual: "~/.codex", variable: "CODEX_HOME" },
	inProject: { "~/.codex/AGENTS.md": "AGENTS.md" },
	startedByHand: ["review"],
	canLeaveOut: (part) => /^(mcp|skill) /.test(part),
	remedies: {
		// A subagent starts with the whole conversation unless it is told otherwise.
		"delegate-reading": (change) => [
			instruct(`${readingRule(change)} Start it with none of this conversation.`),
			agentFile(
				READER,
				{ description: READER_DESCRIPTION, prompt: READER_PROMPT },
				{
					sandbox_mode: "read-only",
					...(isPlainName(change.model) && { model: change.model }),
				},
			),
		],
		"long-context": ({ tokens }) => config({ model_auto_compact_token_limit: tokens }),
		"cold-return": () => compactBeforeBreak("/compact"),
		prefix(change) {
			if (!change.parts) return compareWithColleague("AGENTS.md, skills and MCP servers");
			const names = [...nameParts(change, "mcp"), ...nameParts(change, "skill")];
			return `Turn off ${names.join(", ")}: a skill with /skills, and a server with enabled = false in ~/.codex/config.toml.`;
		},
		"main-model": ({ model, was = [] }) => ({ ...config({ model }), was: { model: was[0] } }),
		effort: ({ effort, was = [] }) => ({
			...config({ model_reasoning_effort: effort }),
			was: { model_reasoning_effort: was[0] },
		}),
		// With no tier named, its terminal interface takes the catalog's, which for some models is the fast one.
		"fast-mode": () => config({ service_tier: "default" }),
		"cheaper-model"(change) {
			const [type, { model }] = [typeOf(change), change];
			if (type === "default") return config({ agents: { default_subagent_model: model } });
			if (type === "review") return config({ review_model: model });
			if (!isPlainName(type) || FIXED_AGENTS.includes(type)) return null;
			const builtIn = REPLACEABLE.get(type);
			const draft = builtIn ?? { description: "Does one task on its own.", prompt: "Do the task, and report." };
			return { ...agentFile(type, draft, { model }), must_exist: !builtIn };
		},
		"agent-floor": () => "Shorten AGENTS.md, and turn off the mcp_servers in ~/.codex/config.toml that you do not use.",
		"shared-prefix": (change) => instruct(startOneFirst(change)),
		"shared-reads": () => packInto("in AGENTS.md"),
		"work-inline": (change) => instruct(inlineRule(change)),
	},
};

function config(values: Record<string, unknown>): Setting & { kind: "toml" } {
	return { kind: "toml", file: "~/.codex/config.toml", values, overridden_by: [".codex/config.toml"] };
}

function instruct(text: string): Setting {
	return { kind: "instruction", file: "~/.codex/AGENTS.md", replaced_by: ["~/.codex/AGENTS.override.md"], text };
}

/** Codex passes over an agent's file that lacks any of the draft's three fields. */
function agentFile(
	name: string,
	{ description, prompt }: { description: string; prompt: string },
	values: Record<string, unknown>,
): Setting {
	const file = `.codex/agents/${name}.toml`;
	const draft = `name = "${name}"\ndescription = "${description}"\ndeveloper_instructions = "${prompt}"\n`;
	return { kind: "toml", file: `~/${file}`, replaced_by: [file], values, draft };
}
