import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { setPriority } from "node:os";
import { formatCount, plural } from "@fanmeter/metering/figures";
import { UsageError } from "../cli/failure.js";
import { commandLine } from "../experiment/command-line.js";
import { KEPT_HISTORY } from "../history/data-folder.js";
import { openHistory, printWarnings } from "../history/inputs.js";
import { inertText, printJson, printText } from "../output/text.js";
import type { ExportFlags } from "./flags.js";
import { findOrMakeKey } from "./key.js";

export async function runExport(paths: string[], flags: ExportFlags): Promise<void> {
	const named = flags.keep ? KEPT_HISTORY : flags.out;
	if (flags.show || flags.remove) {
		const [file, ...others] = named === undefined ? paths : [named, ...paths];
		if (file === undefined || others.length > 0)
			throw new UsageError("Name one export, or give --keep for your own history.");
		if (flags.remove) return (await import("./remove.js")).removeSessions(file, flags.remove, flags);
		return (await import("./show.js")).showExport(file, flags);
	}
	if (named === undefined) throw new UsageError("Give --out FILE, or --keep for your own lasting history.");
	if (flags.background) return startApart();
	await addSessions(paths, named, flags);
}

async function addSessions(
	paths: string[],
	out: string,
	{ user, keep, detail, json, ...flags }: ExportFlags,
): Promise<void> {
	const { exportFiles } = await import("@fanmeter/analysis/export");
	const { inputs, options } = await openHistory(paths, flags, { clientsOnly: keep });
	const privacy = { key: findOrMakeKey(), detail: keep ? "names" : detail ? "all" : "none" } as const;
	const { warnings, ...outcome } = await exportFiles(inputs, { ...options, ...privacy, out, user });
	const bytes = statSync(out).size;
	if (json) printJson({ file: out, bytes, ...outcome, warnings });
	else {
		const { added, updated, total } = outcome;
		const size = `${formatCount(Math.ceil(bytes / 1000))} KB`;
		const shown = {
			none: "It holds no prompts, replies or tool output, and its paths, projects and commands' arguments are hashed.",
			names:
				"It holds no prompts, replies or tool output. Its paths and projects are readable, so it is not for sharing.",
			all: "It holds no prompts, replies or tool output, but its paths, projects and commands are readable.",
		};
		const lines = [
			`${out} holds ${plural(total, "session")} in ${size}: ${formatCount(added)} added and ${formatCount(updated)} updated.`,
			shown[privacy.detail],
			`See all of its text: ${commandLine(["export", "--show", keep ? "--keep" : out])}`,
		];
		printText(inertText(`${lines.join("\n")}\n`));
	}
	printWarnings(warnings);
}

/** A hook has about a second, and a first export of a large history takes longer. */
function startApart(): void {
	const args = process.argv.slice(1).filter((word) => word !== "--background");
	const child = spawn(process.execPath, args, { detached: true, stdio: "ignore", windowsHide: true });
	child.unref();
	try {
		if (child.pid) setPriority(child.pid, 19);
	} catch {
		// It has already ended.
	}
}
