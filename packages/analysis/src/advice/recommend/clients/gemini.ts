import type { Setting } from "../types.js";
import {
	type Client,
	compactBeforeBreak,
	compareWithColleague,
	inlineRule,
	packInto,
	readingRule,
	startOneFirst,
	typeOf,
} from "./client.js";

/** It takes the size at which it compacts as a share of this. */
const WINDOW_TOKENS = 1_000_000;

export const GEMINI: Client = {
	remedies: {
		"delegate-reading": (change) => instruct(readingRule(change, "codebase_investigator")),
		"long-context": ({ tokens = 0 }) => settings({ model: { compressionThreshold: tokens / WINDOW_TOKENS } }),
		"cold-return": () => compactBeforeBreak("/compress"),
		prefix: () => compareWithColleague("GEMINI.md, extensions and MCP servers"),
		"main-model": ({ model }) => settings({ model: { name: model } }),
		"cheaper-model": (change) =>
			settings({ agents: { overrides: { [`${typeOf(change)}`]: { modelConfig: { model: change.model } } } } }),
		"agent-floor": (change) => `List only the tools it uses, under tools: in .gemini/agents/${typeOf(change)}.md.`,
		"shared-prefix": (change) => instruct(startOneFirst(change)),
		"shared-reads": () => packInto("in GEMINI.md"),
		"work-inline": (change) => instruct(inlineRule(change)),
	},
};

function settings(values: Record<string, unknown>): Setting {
	return { kind: "json", file: "~/.gemini/settings.json", values, overridden_by: [".gemini/settings.json"] };
}

function instruct(text: string): Setting {
	return { kind: "instruction", file: "~/.gemini/GEMINI.md", text };
}
