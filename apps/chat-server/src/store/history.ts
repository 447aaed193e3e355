import type { ChatMessage } from "@fanmeter/events";
import type { Queries } from "./database.js";
import { readOutcome } from "./outcome.js";
import { wasWithdrawn } from "./runs.js";
import { fromJson, type Preamble, type RunColumns } from "./tables.js";

const HISTORY_TURNS = 100;

/** What the model is told for a turn. */
export interface Brief extends Preamble {
	prompt: string;
}

type Place = Pick<RunColumns, "conversation_id" | "turn" | "retry_of">;

export async function readBrief(db: Queries, run: Place & { id: string }, maxChars: number): Promise<Brief> {
	const { text, preamble } = await db
		.selectFrom("messages")
		.select(["text", "preamble"])
		.where("run_id", "=", run.id)
		.executeTakeFirstOrThrow();
	const before = run.turn === 1 ? fromJson(preamble) : await readHistory(db, run, maxChars);
	return { prompt: fromJson(text) ?? "", instructions: "", history: [], ...before };
}

/**
 * The newest turns before this one that fit in `maxChars`, as their reader saw them, stopped and failed ones too.
 * It leaves out a turn that was tried again, and one that was withdrawn before it began.
 */
export async function readHistory(db: Queries, place: Place, maxChars: number): Promise<Preamble> {
	const rows = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.selectAll("runs")
		.select(["text", "preamble"])
		.where("conversation_id", "=", place.conversation_id)
		.where("turn", "<", place.turn)
		.where("finished_at", "is not", null)
		.orderBy("turn", "desc")
		.limit(HISTORY_TURNS)
		.execute();
	const retried = new Set([place, ...rows.filter((row) => !wasWithdrawn(row))].map(({ retry_of }) => retry_of));
	const history: ChatMessage[] = [];
	let room = maxChars;
	for (const row of rows.filter((row) => !retried.has(row.id) && !wasWithdrawn(row))) {
		const text = fromJson(row.text) ?? "";
		const { written } = await readOutcome(db, row);
		const reply = [written, describeEnding(row, written)].filter(Boolean).join("\n\n");
		room -= text.length + reply.length;
		if (room < 0) break;
		history.unshift({ role: "user", text }, { role: "assistant", text: reply });
	}
	const preamble = fromJson(rows.at(-1)?.preamble ?? null);
	if (preamble && room >= 0) history.unshift(...preamble.history);
	return { instructions: preamble?.instructions ?? "", history };
}

function describeEnding({ status, error }: RunColumns, written: string): string {
	if (status === "completed") return written.trim() ? "" : "[This reply was empty.]";
	if (status === "cancelled") return "[The user stopped this reply here.]";
	return `[This reply did not finish. ${fromJson(error) ?? ""}]`;
}
