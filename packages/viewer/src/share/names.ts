import type { Warning } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { plural } from "@fanmeter/metering/figures";

/** A few words, as a person names an agent type or a tool. It has no room for a path, an address or an account's number. */
const PLAIN_NAME = /^(?!.*\d{9})(?!.*\.\p{L}{1,5}$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:+()[\] -]{0,119}$/u;
/** One word, with the tag or the date that some providers add. */
const PLAIN_MODEL = /^(?!.*\d{9})[a-z][\w.-]{0,79}(?::[\w.-]{1,12}|@\d{8})?(?:\[1m\])?$/i;
const PUBLIC_MODEL =
	/^(?:[a-z-]+\.){0,2}(?:claude|gpt|gemini|gemma|llama|qwen|deepseek|mistral|grok|kimi|glm|o\d)[a-z-]*\d*(?:[-.]\d|$)/i;
const GENERATED_ID = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|ses_[\da-f]{12}\w{14})$/i;

export const isPlainName = (name: string): boolean => PLAIN_NAME.test(name);

/** Of an ARN or a resource's path, only a public model's name at its end may be shown. */
function findModelName(model: string): string | undefined {
	const last = model.slice(model.lastIndexOf("/") + 1);
	return PLAIN_MODEL.test(last) && (last === model || PUBLIC_MODEL.test(last)) ? last : undefined;
}

export type Namer = (name: string) => string;

/** Gives what `show` allows of a name, or else a numbered stand-in. Names that differ stay apart. */
export function createNamer(noun: string, show: (name: string) => string | undefined = () => undefined): Namer {
	const given = new Map<string, string>();
	const taken = new Set<string>();
	let hidden = 0;
	return (name) => {
		const known = given.get(name);
		if (known !== undefined) return known;
		const wanted = show(name) ?? `${noun} ${++hidden}`;
		let shown = wanted;
		for (let copy = 2; taken.has(shown); copy++) shown = `${wanted} (${copy})`;
		given.set(name, shown);
		taken.add(shown);
		return shown;
	};
}

export type Names = Record<"agentType" | "tool" | "model" | "source" | "session", Namer>;

/** The names of one page. */
export function createNames(): Names {
	const plain = (name: string): string | undefined => (isPlainName(name) ? name : undefined);
	return {
		agentType: createNamer("agent type", plain),
		tool: createNamer("tool", plain),
		model: createNamer("model", findModelName),
		source: createNamer("source", plain),
		// A cost log names a session by its file, which a person may have named.
		session: createNamer("session", (id) => (GENERATED_ID.test(id) ? id : undefined)),
	};
}

/** A warning's own text may name a file or a model, so these sentences stand in for it. */
const ABOUT_FIGURES = new Map([
	["unpriced-model", "A model has no known price. Its tokens are counted, and its dollars are not."],
	["lower-bound", "The input lacks some usage, so the figures marked ≥ are lower bounds."],
	["estimated", "Some usage is estimated, so the figures marked ≈ may be too high or too low."],
	["cost-gap", "The source states a cost that our prices do not give for the same tokens. Its figure stands."],
	["undated", "Some usage has no date, and is left out of any range of days."],
]);

export function shareableWarnings(warnings: Warning[]): Warning[] {
	const byCode = groupBy(warnings, ({ code }) => (/^[a-z][a-z_-]{0,39}$/.test(code) ? code : "other"));
	return [...byCode].map(([code, { length }]) => ({
		code,
		message: ABOUT_FIGURES.get(code) ?? `${plural(length, "warning")} about the input. Add --detail for the text.`,
	}));
}
