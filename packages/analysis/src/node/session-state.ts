import { priceLedger } from "@fanmeter/metering";
import { describeSession, type SessionState } from "../live/session-state.js";
import type { HistoryOptions } from "./options.js";
import { summariseTranscript } from "./summarise.js";

/** The session of one transcript, with its subagents. Null until it holds a request. */
export async function readSessionState(transcript: string, options: HistoryOptions = {}): Promise<SessionState | null> {
	const { summaries, sessions } = await summariseTranscript(transcript, options, {
		name: "statusline",
		quick: true,
		summarise: (ledger, pricer) => priceLedger(ledger, pricer).map((priced) => describeSession(priced, pricer)),
	});
	return summaries.flat().findLast(({ id }) => sessions.includes(id)) ?? null;
}
