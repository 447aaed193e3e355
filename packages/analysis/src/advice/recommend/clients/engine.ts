import { READER } from "../types.js";
import { type Client, inlineRule, readingRule } from "./client.js";

/** Its settings are a program's options, so all are given in words. */
export const ENGINE: Client = {
	remedies: {
		"cache-lifetime": ({ scope, lifetime }) =>
			`In the providerOptions of ${scope === "main" ? "runAgent" : "the agent type"}, set anthropic.cacheControl to { type: "ephemeral", ttl: "${lifetime}" }.`,
		"delegate-reading": (change) =>
			`Add an agent type ${READER} with the reading tools, and add to the instructions: ${readingRule(change)}`,
		"main-model": ({ model }) => `Give runAgent ${model} as its model.`,
		"cheaper-model": ({ model }) => `Give the agent type ${model} as its model.`,
		"agent-floor": () => "Give the agent type fewer tools and shorter instructions.",
		"shared-prefix": () => 'Give runAgent the option sharedPrefix: "wait".',
		"shared-reads": () => "Run `fanmeter pack --out context.txt`, and give that text to runAgent as context.",
		"work-inline": (change) => `Add to the instructions: ${inlineRule(change)}`,
	},
};
