import { plural } from "@fanmeter/metering/figures";
import { removeFromExport } from "@fanmeter/stream-parser/export";
import { spellProject } from "../history/spell-project.js";
import { inertText, printJson, printText } from "../output/text.js";
import type { ExportFlags } from "./flags.js";

export async function removeSessions(file: string, names: string[], { json }: ExportFlags): Promise<void> {
	const { removed, total } = await removeFromExport(file, names.map(spellProject));
	if (json) printJson({ file, removed, total });
	else printText(inertText(`Removed ${plural(removed, "session")} from ${file}, which now holds ${total}.\n`));
}
