import { type Client, inlineRule, readingRule, typeOf } from "./client.js";

/** A program that was recorded or traced. Nothing is known of its code, so all is given in words. */
export const APPLICATION: Client = {
	remedies: {
		"cache-lifetime": ({ scope, lifetime }) =>
			`In ${scope === "main" ? "the main agent's" : "the subagents'"} calls, give the cache breakpoints ttl: "${lifetime}".`,
		"delegate-reading": (change) =>
			`Add a subagent with the reading tools, and add to the instructions: ${readingRule(change, "reading")}`,
		"main-model": ({ model }) => `Give the main agent ${model} as its model.`,
		"cheaper-model": (change) => `Give ${typeOf(change) ?? "the subagents"} ${change.model} as the model.`,
		"long-context": ({ tokens }) => `Summarise a conversation once it passes ${tokens} tokens.`,
		"agent-floor": (change) => `Give ${typeOf(change) ?? "the subagents"} fewer tools and shorter instructions.`,
		"shared-prefix": () => "Start one of the subagents first, and its siblings once its reply has begun.",
		"shared-reads": () => "Run `fanmeter pack --out context.txt`, and put that text in the subagents' instructions.",
		"work-inline": (change) => `Add to the instructions: ${inlineRule(change)}`,
	},
};
