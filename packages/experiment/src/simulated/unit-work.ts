import type { SimRequest, ToolResult } from "@fanmeter/simulator";

/** About 50 KB of the marker workload's prose, which is within what Claude Code reads at once. */
const PAGE_LINES = 220;
const LINE_NUMBER = /^\s*(\d+)(?:\t|→|$)/;
const PRELOADED = /<preloaded tool="(\w+)" input=(\{.*\})( error="true")?>\n([\s\S]*?)\n<\/preloaded>\n?/g;

interface UnitInput {
	command?: string;
	file_path?: string;
	offset?: number;
	limit?: number;
}

interface UnitCall {
	name: string;
	input: UnitInput;
}

export function firstCallFor(unit: string): UnitCall {
	const command = /^`(.+)`$/.exec(unit)?.[1];
	return command ? { name: "Bash", input: { command } } : { name: "Read", input: { file_path: unit } };
}

/** The next tool call that a unit needs, or null once it is done. */
export function nextCallFor(unit: string, request: SimRequest): UnitCall | null {
	const first = firstCallFor(unit);
	const { command } = first.input;
	const last = request.toolResults.findLast(({ input }) => {
		const asked = input as UnitInput;
		return command ? asked.command === command : asked.file_path === unit;
	});
	if (!last) return first;
	if (command) return null;
	const offset = nextOffset(last);
	return offset === null ? null : { name: "Read", input: { file_path: unit, offset, limit: PAGE_LINES } };
}

/** Claude Code refuses a large file or gives only its start, and says to ask again with an offset. */
function nextOffset({ input, text, isError }: ToolResult): number | null {
	const numbers = text.split("\n").flatMap((line) => LINE_NUMBER.exec(line)?.slice(1).map(Number) ?? []);
	const next = (numbers.at(-1) ?? 0) + 1;
	if ((input as UnitInput).limit !== undefined) return numbers.length >= PAGE_LINES ? next : null;
	const notes = isError ? text : (text.match(/<system-reminder>.*/s)?.[0] ?? "");
	return /\boffset\b/.test(notes) ? next : null;
}

export function outputLines({ toolResults }: SimRequest): string[] {
	return toolResults.flatMap(({ name, text }) =>
		text.split("\n").map((line) => (name === "Read" ? line.replace(LINE_NUMBER, "") : line)),
	);
}

/** The request as if the agent had itself made the calls whose results the engine put in its prompt. */
export function withPreloadsAsResults(request: SimRequest): SimRequest {
	const preloaded = [...request.prompt.matchAll(PRELOADED)].map(([, name = "", input = "", error, text = ""]) => ({
		id: "",
		name,
		input: JSON.parse(input),
		text,
		isError: error !== undefined,
	}));
	const prompt = request.prompt.replace(PRELOADED, "");
	return { ...request, prompt, toolResults: [...preloaded, ...request.toolResults] };
}
