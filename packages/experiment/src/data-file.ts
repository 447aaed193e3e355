import { readFile, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import * as z from "zod";
import { ExperimentError } from "./error.js";

const MAX_FILE_MB = 200;
const MAX_ISSUES_SHOWN = 5;

/** Reads a whole UTF-8 file, with or without a byte order mark. */
export async function readText(path: string): Promise<string> {
	const refuse = (error: NodeJS.ErrnoException): never => {
		const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
		throw new ExperimentError("bad-file", `Cannot read ${path}: ${cause}. Give the path of a readable file.`, {
			cause: error,
		});
	};
	const { size } = await stat(path).catch(refuse);
	if (size > MAX_FILE_MB * 1e6)
		throw new ExperimentError(
			"bad-file",
			`${path} is larger than the limit of ${MAX_FILE_MB} MB. Check that it is the right file.`,
		);
	const bytes = await readFile(path).catch(refuse);
	try {
		return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
	} catch {
		throw new ExperimentError(
			"bad-file",
			`${path} is not UTF-8 text (Windows PowerShell's ">" writes UTF-16). Save it as UTF-8.`,
		);
	}
}

/** Reads YAML from a `.yaml` or `.yml` file and JSON from any other. `what` completes "is not ...", as in "a corpus". */
export async function readDataFile<Data>(path: string, schema: z.ZodType<Data>, what: string): Promise<Data> {
	const text = await readText(path);
	if (text.trim() === "") throw new ExperimentError("bad-file", `${path} is empty. Give ${what}.`);
	const isYaml = /\.ya?ml$/i.test(path);
	const parse: (text: string) => unknown = isYaml ? (await import("yaml")).default.parse : JSON.parse;
	let data: unknown;
	try {
		data = parse(text);
	} catch (error) {
		throw new ExperimentError(
			"bad-file",
			`${path} is cut off or is not valid ${isYaml ? "YAML" : "JSON"}: ${locate(text, (error as Error).message)}\nGive ${what}.`,
		);
	}
	return checkData(data, schema, `${path} is not ${what}`);
}

/** Checks data from outside. On failure, `complaint` is followed by each field that is wrong. */
export function checkData<Data>(data: unknown, schema: z.ZodType<Data>, complaint: string): Data {
	const result = schema.safeParse(data, { error: (issue) => (issue.input === undefined ? "missing" : undefined) });
	if (result.success) return result.data;
	const { issues } = result.error;
	const lines = issues
		.slice(0, MAX_ISSUES_SHOWN)
		.map(({ path, message }) => `  ${z.core.toDotPath(path) || "top level"}: ${message}`);
	if (issues.length > lines.length) lines.push(`  and ${issues.length - lines.length} more`);
	throw new ExperimentError("bad-file", [`${complaint}. Correct these fields:`, ...lines].join("\n"));
}

// Node 20 gives a JSON error's place only as an offset.
function locate(text: string, message: string): string {
	return message.replace(
		/at position (\d+)$/,
		(_, offset: string) => `at line ${text.slice(0, Number(offset)).split("\n").length}`,
	);
}
