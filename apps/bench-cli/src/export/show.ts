import { describeSessions, type TextKind } from "@fanmeter/analysis/export";
import { formatCount, formatMoment, plural } from "@fanmeter/metering/figures";
import { readSessions } from "@fanmeter/stream-parser/export";
import type { Warning } from "@fanmeter/stream-parser/node";
import { printWarnings } from "../history/inputs.js";
import { printDocument } from "../output/document.js";
import { printJson } from "../output/text.js";
import type { ExportFlags } from "./flags.js";

const TITLES: Record<TextKind, string> = {
	users: "Users",
	clients: "Clients",
	models: "Models",
	efforts: "Efforts",
	agent_types: "Agent types",
	tools: "Tools",
	skills: "Skills",
	additions: "Kinds of text that the client added",
	programs: "Programs",
	projects: "Projects",
	paths: "Paths",
	commands: "Commands",
	session_ids: "Session ids",
	agent_ids: "Agent ids",
	request_ids: "Request ids",
};
/** These are many and alike, so a few stand for the rest. */
const NUMEROUS = new Set<string>(["paths", "commands", "session_ids", "agent_ids", "request_ids"]);
const EXAMPLES = 2;
const HASH = /\bh-[\da-f]{12}\b/;

export function showExport(file: string, { json }: ExportFlags): void {
	const warnings: Warning[] = [];
	const contents = describeSessions(readSessions(file, warnings));
	const { sessions, requests, first_time, last_time, texts } = contents;
	if (json) printJson({ ...contents, warnings });
	else {
		const period = first_time && last_time ? `, from ${formatMoment(first_time)} to ${formatMoment(last_time)}` : "";
		const kinds = (Object.keys(TITLES) as TextKind[]).filter((kind) => texts[kind].length > 0);
		const opening = `${file} holds the counts, sizes and times of ${plural(requests, "request")} in ${plural(sessions, "session")}${period}.`;
		printDocument(
			[
				{ kind: "paragraph", text: `${opening} This is all of its text, and --json lists every item.` },
				{ kind: "list", items: kinds.map((kind) => `${TITLES[kind]}: ${listTexts(kind, texts[kind])}`) },
			],
			"table",
		);
	}
	printWarnings(warnings);
}

function listTexts(kind: TextKind, texts: string[]): string {
	const readable = NUMEROUS.has(kind) ? [] : texts.filter((text) => !HASH.test(text));
	const rest = NUMEROUS.has(kind) ? texts : texts.filter((text) => HASH.test(text));
	const hashed = rest.every((text) => HASH.test(text)) ? " hashed" : "";
	const examples = `${formatCount(rest.length)}${hashed}, such as ${rest.slice(-EXAMPLES).join(" and ")}`;
	return [readable.join(", "), rest.length > 0 && examples].filter(Boolean).join("; and ");
}
