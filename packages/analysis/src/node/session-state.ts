import type { SessionState } from "../live/session-state.js";
import type { HistoryOptions } from "./options.js";
import { summariseTranscript } from "./summarise.js";

/** The session of one transcript, with its subagents. Null until it holds a request. */
export async function readSessionState(transcript: string, options: HistoryOptions = {}): Promise<SessionState | null> {
	return (await summariseTranscript(transcript, options, "state")).summaries.at(-1) ?? null;
}
