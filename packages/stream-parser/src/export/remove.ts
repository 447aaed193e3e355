import { InputError } from "../limits.js";
import { isOfProjects } from "../scan/choose-sessions.js";
import type { Label } from "./label.js";
import type { ExportHeader } from "./lines.js";
import { listExport, requireExport } from "./read-export.js";
import { type ExportOutcome, updateExport } from "./update-export.js";

/** Each name is a session's id, a start of it that no other has, or a project, in each of the ways that it may be spelled. */
export async function removeFromExport(path: string, names: string[][]): Promise<ExportOutcome> {
	const { entries } = listExport(requireExport(path));
	const ids = new Set(names.flatMap((spellings) => findSessions(entries, spellings)));
	const chooseHeader = ([header]: ExportHeader[]): ExportHeader => header as ExportHeader;
	return updateExport(path, { lines: [], chooseHeader, removes: ({ id }) => ids.has(id) });
}

function findSessions(labels: Label[], spellings: string[]): string[] {
	const [name = ""] = spellings;
	const whole = labels.filter((label) => label.id === name || isOfProjects(label, spellings));
	if (whole.length > 0) return whole.map(({ id }) => id);
	const begun = [...new Set(labels.map(({ id }) => id))].filter((id) => name !== "" && id.startsWith(name));
	if (begun.length === 1) return begun;
	if (begun.length > 1)
		throw new InputError("ambiguous_session", `${begun.length} sessions' ids begin with ${name}. Give more of the id.`);
	throw new InputError("no_session", `The export has no session or project ${name}, so nothing was removed.`);
}
