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

/** Its settings name a model by provider, which a history does not tell, so those are given in words. */
export const OPENCODE: Client = {
	remedies: {
		"delegate-reading": (change) => instruct(readingRule(change, "explore")),
		"long-context": () => "Type /compact, or start a new session, when a task is done.",
		"cold-return": () => compactBeforeBreak("/compact"),
		prefix: () => compareWithColleague("AGENTS.md, skills and MCP servers"),
		"main-model": ({ model }) => `Set model to PROVIDER/${model} in opencode.json.`,
		effort: ({ effort }) => `Choose the ${effort} variant of your model.`,
		"cheaper-model": (change) => `Set agent.${typeOf(change)}.model to PROVIDER/${change.model} in opencode.json.`,
		"agent-floor": (change) =>
			`Set the tools it does not use to "deny", under agent.${typeOf(change)}.permission in opencode.json.`,
		"shared-prefix": (change) => instruct(startOneFirst(change)),
		"shared-reads": () => packInto("in AGENTS.md"),
		"work-inline": (change) => instruct(inlineRule(change)),
	},
};

function instruct(text: string): Setting {
	return { kind: "instruction", file: "AGENTS.md", text };
}
