import { formatCount, plural } from "@fanmeter/metering/figures";
import { countChars, cutToFit, type ModelMessage, type Retelling, toMessages } from "../agent/retelling.js";
import { inReadingOrder } from "../turn/order.js";
import { listSteps } from "../turn/work.js";
import type { Database, Queries } from "./database.js";
import { readOutcome, readTree } from "./outcome.js";
import { wasWithdrawn } from "./runs.js";
import { fromJson, type Preamble, type RunColumns, type Tables, toJson } from "./tables.js";

const HISTORY_TURNS = 100;
/** What is kept of a turn that was too long for the model's window, which would otherwise fail each turn after it. */
const OVERLONG_TURN_CHARS = 2000;

/** What the model is told for a turn. */
export interface Brief {
	prompt: string;
	instructions: string;
	messages: ModelMessage[];
	/** A cap on each reply, from the request itself. */
	maxOutputTokens?: number;
	/** For the user: what of the conversation `messages` lacks. */
	leftOut?: string;
}

type Place = Pick<RunColumns, "conversation_id" | "turn" | "retry_of">;
type Row = RunColumns & Tables["messages"];

export async function readBrief(db: Queries, run: Place & { id: string }, maxChars: number): Promise<Brief> {
	const { text, preamble } = await db
		.selectFrom("messages")
		.select(["text", "preamble"])
		.where("run_id", "=", run.id)
		.executeTakeFirstOrThrow();
	const before = run.turn === 1 ? fromPreamble(fromJson(preamble)) : await readHistory(db, run, maxChars);
	return { prompt: fromJson(text) ?? "", ...before };
}

export function fromPreamble(preamble: Preamble | null | undefined): Omit<Brief, "prompt"> {
	const { instructions = "", history = [], maxOutputTokens } = preamble ?? {};
	return { instructions, messages: history.map(({ role, text }) => ({ role, content: text })), maxOutputTokens };
}

/**
 * The newest turns before this one that fit in `maxChars`, as their reader saw them, stopped and failed ones too. The
 * latest is always among them, cut if need be. Where a turn had the conversation compacted, that stands for the rest.
 */
export async function readHistory(db: Queries, place: Place, maxChars: number): Promise<Omit<Brief, "prompt">> {
	const { ids, retried } = await listEarlierTurns(db, place);
	const rows = await readRows(db, ids.slice(-HISTORY_TURNS));
	const opening = fromPreamble(await readPreamble(db, place));
	const messages: ModelMessage[] = [];
	const notes: string[] = [];
	let [room, untold, start] = [maxChars, ids.length, opening.messages];
	for (const row of maxChars > 0 ? rows.toReversed() : []) {
		const { told, mostChars } = await retell(db, row, retried.has(row.id));
		if (told) {
			const [size, most] = [countChars(told), Math.min(mostChars, messages.length === 0 ? room : Infinity)];
			if (Math.min(size, most) > room) break;
			if (size > most) notes.push(`Turn ${row.turn} was cut by ${formatCount(size - most)} characters.`);
			messages.unshift(...toMessages(size > most ? cutToFit(told, most) : told));
			room -= Math.min(size, most);
		}
		untold -= 1;
		if (row.compacted !== null && row.compacted.length <= room) {
			notes.push(`Some of what came before turn ${row.turn} was given as a summary.`);
			[untold, start] = [0, fromJson(row.compacted) ?? []];
			break;
		}
	}
	if (untold > 0)
		notes.push(untold === 1 ? "The first turn was left out." : `The first ${plural(untold, "turn")} were left out.`);
	else if (start.length === 0 || JSON.stringify(start).length <= room) messages.unshift(...start);
	else notes.push("The messages that came with the first turn were left out.");
	const leftOut = notes.length > 0 ? `The model did not see all of this conversation. ${notes.join(" ")}` : undefined;
	return { instructions: opening.instructions, messages, leftOut };
}

/** So that later turns start from the summary, and do not each pay for one. */
export async function storeCompacted({ db }: Database, runId: string, messages: ModelMessage[]): Promise<void> {
	await db
		.updateTable("messages")
		.set({ compacted: toJson(messages) })
		.where("run_id", "=", runId)
		.execute();
}

/** In reading order, less those that were withdrawn before they began. */
async function listEarlierTurns(db: Queries, place: Place): Promise<{ ids: string[]; retried: Set<string | null> }> {
	const turns = await db
		.selectFrom("runs")
		.select(["id", "retry_of", "cancel_requested", "allowance_usd"])
		.where("conversation_id", "=", place.conversation_id)
		.where("turn", "<", place.turn)
		.where("finished_at", "is not", null)
		.orderBy("turn")
		.execute();
	const own = { id: "", retry_of: place.retry_of, cancel_requested: 0, allowance_usd: 0 } as const;
	const ordered = inReadingOrder([...turns, own]).filter((turn) => !wasWithdrawn(turn));
	const ids = ordered.slice(0, ordered.indexOf(own)).map(({ id }) => id);
	// A retry that was withdrawn is no try, but one that followed it is.
	const byId = new Map(turns.map((turn) => [turn.id as string | null, turn]));
	const retried = new Set(ordered.map(({ retry_of }) => retry_of));
	for (const id of retried) retried.add(byId.get(id)?.retry_of ?? null);
	return { ids, retried };
}

async function readRows(db: Queries, ids: string[]): Promise<Row[]> {
	if (ids.length === 0) return [];
	const rows = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.selectAll()
		.where("id", "in", ids)
		.execute();
	return rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

async function readPreamble(db: Queries, { conversation_id }: Place): Promise<Preamble | null> {
	const first = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.select("preamble")
		.where("conversation_id", "=", conversation_id)
		.where("turn", "=", 1)
		.executeTakeFirst();
	return fromJson(first?.preamble ?? null);
}

/** An answer speaks for the work behind it. Any other turn brings its work along, and is worth telling again only for that. */
async function retell(db: Queries, row: Row, wasRetried: boolean): Promise<{ told?: Retelling; mostChars: number }> {
	const { written } = await readOutcome(db, row);
	const hasAnswered = row.status === "completed" && written.trim() !== "";
	const tree = hasAnswered && !wasRetried ? undefined : await readTree(db, row);
	const steps = tree ? listSteps(tree) : [];
	const mostChars = tree?.code === "context_window" && steps.length === 0 ? OVERLONG_TURN_CHARS : Infinity;
	if (wasRetried && steps.length === 0) return { mostChars };
	const kept =
		steps.length > 0 ? "[The calls above were made, and their results stand. Do not repeat what is done.]" : "";
	const ending = [hasAnswered ? "" : describeEnding(row), kept].filter(Boolean).join(" ");
	return { told: { turn: row.turn, prompt: fromJson(row.text) ?? "", steps, written, ending }, mostChars };
}

function describeEnding({ status, error }: RunColumns): string {
	if (status === "completed") return "[This reply was empty.]";
	if (status === "cancelled") return "[The user stopped this reply here.]";
	return `[This reply did not finish. ${fromJson(error) ?? ""}]`;
}
