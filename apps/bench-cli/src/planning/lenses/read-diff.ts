import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";
import { type LensSelection, lensRulesSchema, selectLenses } from "@fanmeter/planner";
import parseDiff from "parse-diff";
import { UsageError } from "../../cli/failure.js";
import { readDataFile, readText } from "../../cli/read-file.js";

export async function selectForDiff(
	diffPath: string,
	rulesPath: string | undefined,
	otherLenses?: string[],
): Promise<LensSelection> {
	const rules =
		rulesPath === undefined ? undefined : await readDataFile(rulesPath, lensRulesSchema, "a set of lens rules");
	return selectLenses(await readChangedPaths(diffPath), { rules, otherLenses });
}

/** Both names of a renamed file count. */
async function readChangedPaths(path: string): Promise<string[]> {
	const diff = path === "-" ? await text(process.stdin) : await readText(path);
	const files = parseDiff(stripVTControlCharacters(diff).replaceAll("\r\n", "\n"));
	const paths = files.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()).filter((name) => name !== "/dev/null");
	if (paths.length === 0 && diff.trim() !== "") {
		throw new UsageError(
			`${path === "-" ? "The input" : path} is not a unified diff. Give the output of \`git diff\`, without --stat or --name-only.`,
		);
	}
	return paths.map(unescapePath);
}

/** Git writes each byte of a name that is not ASCII in octal, and no rule would match that. */
function unescapePath(path: string): string {
	return path.replace(/(\\[23][0-7]{2})+/g, (run) => {
		const bytes = run.split("\\").slice(1);
		return Buffer.from(bytes.map((octal) => Number.parseInt(octal, 8))).toString();
	});
}
