import type { Ledger, Session } from "@fanmeter/events";
import {
	EXPORT_VERSION,
	type ExportHeader,
	type ExportOutcome,
	labelSessions,
	type NewLine,
	updateExport,
	writeLine,
} from "@fanmeter/stream-parser/export";
import { type Input, scanHistory, type Warning } from "@fanmeter/stream-parser/node";
import type { HistoryOptions } from "../options.js";
import { hashName, hideSession, type Privacy } from "./hide.js";
import { findRemotePlace } from "./remote.js";

export interface ExportOptions extends Omit<HistoryOptions, "prices">, Pick<Privacy, "key"> {
	/** The file that the sessions are added to. */
	out: string;
	/** Whose the sessions are. Those that come from another person's export stay theirs. */
	user?: string;
	/** What stays readable: no paths or projects (the default), their names, or commands' arguments too. */
	detail?: Privacy["detail"];
}

const DETAILS: Privacy["detail"][] = ["none", "names", "all"];

/** Adds the inputs' sessions to an export, without their text. It keeps those that it holds, and updates those that grew. */
export async function exportFiles(
	inputs: Input[],
	{ out, user, key, detail = "none", cache, ...choice }: ExportOptions,
): Promise<ExportOutcome & { warnings: Warning[] }> {
	function pack(ledger: Ledger): NewLine[] {
		const hidden = ledger.map((session) => hideSession({ ...session, user: session.user ?? user }, { key, detail }));
		return labelSessions(hidden).flatMap((label, at) => {
			const session = hidden[at];
			return session && hasBill(session) ? { label, line: writeLine(label, session) } : [];
		});
	}
	const header = { fanmeter_export: EXPORT_VERSION, detail, key_id: hashName("key_id", key) };
	const index = cache && { folder: cache.folder, name: "export", key: JSON.stringify([cache.version, header, user]) };
	const { summaries, sessions, logRows, warnings } = await scanHistory(inputs, {
		...choice,
		index,
		summarise: pack,
		describeCheckout: findRemotePlace,
	});
	if (logRows.length > 0)
		warnings.push({ code: "cost-log", message: "A cost log holds totals and no requests, so it is not exported." });
	const asked = new Set(sessions);
	const lines = summaries.flat().filter(({ label }) => asked.has(label.id));

	function chooseHeader(earlier: ExportHeader[]): ExportHeader {
		if (earlier.some((one) => DETAILS.indexOf(one.detail) > DETAILS.indexOf(detail)))
			throw new Error(
				`${out} has readable paths, and would keep them. Export to a new file, with this one as an input.`,
			);
		if (detail === "none" && earlier.some(({ key_id }) => key_id !== header.key_id)) {
			const message = `${out} was hashed with another key, so its older sessions' projects and files will not match the new ones'.`;
			warnings.push({ code: "other-key", message });
		}
		return header;
	}
	return { ...(await updateExport(out, { lines, chooseHeader })), warnings };
}

/** One that was opened and left is no session to the meter either. */
function hasBill({ agents, statements }: Session): boolean {
	return statements.length > 0 || agents.some(({ records, incomplete }) => records.length > 0 || incomplete);
}
