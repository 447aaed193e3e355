import { sep } from "node:path";
import type { Outline } from "../digest/outline.js";
import { InputError } from "../limits.js";
import { EXPECTED, type GivenPath } from "./find-files.js";
import type { Failure } from "./read-file.js";

export type Given = GivenPath & { name: string };

/** While another input counts, a history that was found may be empty, and a client's store may be locked. */
export function checkInputs(given: Given[], outlines: Map<string, Outline | Failure>, found: boolean): void {
	const somethingCounts = [...outlines.values()].some(isReadable);
	for (const { name, real, kind, files } of given) {
		if ((found && somethingCounts) || files.some(({ path }) => isReadable(outlines.get(path)))) continue;
		// An earlier input may have brought the same files.
		const paths = kind === "folder" ? [...outlines.keys()].filter((path) => path.startsWith(real + sep)) : [real];
		const held = paths.flatMap((path) => outlines.get(path) ?? []);
		if (held.some(isReadable)) continue;
		const failure = held.find((outline) => outline.problem !== undefined);
		if (failure?.isDocument && somethingCounts) continue;
		if (failure) {
			const subject = kind === "folder" ? paths.find((path) => outlines.get(path) === failure) : name;
			throw new InputError("unreadable", `Cannot read ${subject}: ${failure.problem}.`);
		}
		const [loss] = kind === "folder" ? [] : ((held[0] as Outline | undefined)?.losses ?? []);
		const line =
			loss && (loss.line === null ? loss.cause : `line ${loss.line}: ${loss.cause}; each line must be one JSON object`);
		const message = `${name} holds nothing that fanmeter can read${line ? ` (${line})` : ""}. ${EXPECTED}.`;
		throw new InputError("nothing_to_read", message);
	}
}

function isReadable(outline: Outline | Failure | undefined): boolean {
	return (
		outline !== undefined &&
		outline.problem === undefined &&
		(outline.sessions.length > 0 || !!(outline.own ?? outline.whole))
	);
}
