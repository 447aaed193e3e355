/** What a model's id says about it, under any cloud's or gateway's spelling. */
export interface ModelName {
	/** The maker's own id, without a cloud's prefix and suffix. */
	bare: string;
	line: string;
	major: number;
	minor: number;
	/** What tells the models of one version apart, such as `opus` or `flash` and `lite`. */
	words: string[];
}

const MAKERS_ID = /(?:^|[/.])((?:claude-|gemini-|gpt-\d|o\d)[^/]*)$/;
const VERSION = /-(\d{1,2})(?:[-.](\d{1,2}))?(?![\da-z])/;
const NO_MEANING = /^(\d.*|latest|preview|exp|)$/;

/** It asks for the long context window, and is no part of the model's name. */
export const LONG_WINDOW_MARK = /\[1m\]$/i;

/** The id without the prefixes and suffixes that Bedrock, Vertex and gateways add. */
export function bareId(model: string): string {
	const id = MAKERS_ID.exec(model.toLowerCase())?.[1];
	return id?.replace("@", "-").replace(/-v\d+(:\d+)?$/, "") ?? model;
}

/** Null for an id that names no version of Claude, GPT or Gemini. */
export function parseModelName(model: string): ModelName | null {
	const bare = bareId(model);
	const version = VERSION.exec(bare);
	const [line = "", ...parts] = bare.split(/[-.:]/);
	if (!version || !["claude", "gpt", "gemini"].includes(line)) return null;
	const words = parts.filter((part) => !NO_MEANING.test(part));
	return { bare, line, major: Number(version[1]), minor: Number(version[2] ?? 0), words };
}

export function compareVersions(a: ModelName, b: ModelName): number {
	return a.major - b.major || a.minor - b.minor;
}

export function isBedrockId(model: string): boolean {
	return /(^|[./])(anthropic|openai)\./.test(model);
}

/** Every Bedrock id but a global one keeps inference in a region. */
export function isRegionalId(model: string): boolean {
	return isBedrockId(model) && !/(^|\/)global\./.test(model);
}
