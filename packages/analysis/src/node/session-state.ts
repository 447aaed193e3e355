import { basename } from "node:path";
import { priceLedger } from "@fanmeter/metering";
import { carrySession } from "../live/carry.js";
import { describeSession, type SessionState } from "../live/session-state.js";
import { openBookmark } from "./follow-session.js";
import type { HistoryOptions } from "./options.js";
import { summariseTranscript } from "./summarise.js";

/** The session of one transcript, with its subagents. Null until it holds a request. `followSession` goes on from it. */
export async function readSessionState(transcript: string, options: HistoryOptions = {}): Promise<SessionState | null> {
	const keep = openBookmark(transcript, options)?.place();
	const { summaries, sessions, files } = await summariseTranscript(transcript, options, {
		name: "statusline",
		quick: true,
		summarise: (ledger, pricer) =>
			priceLedger(ledger, pricer).map((priced) => {
				const state = describeSession(priced, pricer);
				return { state, carry: carrySession(priced, state, pricer) };
			}),
	});
	const found = summaries.flat().findLast(({ state }) => sessions.includes(state.id));
	// A bookmark watches the files that go by the transcript's name, and a fork's bill rests on others too.
	const standsAlone = found?.state.id === basename(transcript, ".jsonl") && !files.some(({ forked }) => forked);
	if (found?.carry && standsAlone) keep?.(found.carry);
	return found?.state ?? null;
}
