import type { Limits } from "../../options.js";

export interface ClaudeRules extends Limits {
	/** A thinking block holds only behind the prefix that it was written behind. */
	bindsThinking: boolean;
	refusesForcedTool: boolean;
	refusesTemperature: boolean;
	refusesPrefill: boolean;
}

const NAME = /claude-(opus|sonnet|haiku|fable|mythos)-(\d)(?:[-.](\d)(?!\d))?/;

/** A model that is not named as Claude's are gets the widest limits, and no rule of a particular model. */
export function claudeRules(model: string, betas = ""): ClaudeRules {
	const [, family, major = 0, minor = 0] = NAME.exec(model) ?? [];
	const version = Number(`${major}.${minor}`);
	const bindsThinking = version >= (family === "fable" || family === "mythos" ? 5.1 : 5.5);
	const isEarly = family !== undefined && version < 4.6;
	const isWidened = family === "sonnet" && betas.includes("context-1m");
	return {
		contextTokens: isEarly && !isWidened ? 200_000 : 1_000_000,
		outputTokens: !isEarly ? 128_000 : family === "opus" && version < 4.5 ? 32_000 : 64_000,
		bindsThinking,
		refusesForcedTool: bindsThinking && family !== "haiku",
		refusesTemperature: version >= 4.7,
		refusesPrefill: version >= 4.6,
	};
}
