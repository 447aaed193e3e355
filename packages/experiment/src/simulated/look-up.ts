import type { Reply, SimRequest } from "@fanmeter/simulator";
import { readPrompt } from "../prompt.js";
import { nextCallFor, outputLines } from "./unit-work.js";

const REMINDER = /<system-reminder>.*?<\/system-reminder>/gs;
/** Two or more names, so that the clients' own instructions, which mention bare file names, send it nowhere. */
const FILE = /[Rr]ead `([\w.-]+(?:\/[\w.-]+)+)`/g;

/**
 * The stand-in for a model on a task that lists no units. It reads each file that it is told to ("read `dir/file`"): first
 * by the prompt, then by the project's instructions. It answers with the last line that holds the prompt's first quoted
 * phrase. So a configuration changes its answer only through what the real client puts in the request.
 * Undefined for any other request.
 */
export function lookUp(request: SimRequest): Reply | undefined {
	const prompt = request.prompt.replace(REMINDER, "");
	const named = (text: string): string[] => [...text.matchAll(FILE)].map(([, file = ""]) => file);
	const phrase = /"([^"\n]+)"/.exec(prompt)?.[1];
	if (request.tools.length === 0 || phrase === undefined || named(prompt).length === 0 || readPrompt(request.prompt))
		return undefined;

	const files = [...new Set([prompt, request.system, request.prompt].flatMap(named))];
	const [call] = files.flatMap((file) => nextCallFor(file, request) ?? []);
	if (call) return { toolCalls: [call] };
	return {
		text:
			outputLines(request)
				.findLast((line) => line.includes(phrase))
				?.trim() ?? "There is no such line.",
	};
}
