import { promptTokens } from "@fanmeter/events";
import type { PricedTree } from "@fanmeter/metering";
import type { Step } from "../advice/replay/steps.js";
import type { Thread } from "../advice/replay/threads.js";
import { listUsedParts, namePart } from "./prefix.js";
import { priceSpans } from "./price-spans.js";
import type { Cause, CauseRow, Span } from "./types.js";

const SUMMING_ERROR_USD = 1e-9;
const NO_FILE = [null];

/** One session's bill by cause and local day. It is small and plain data, so an index can keep it. */
export interface SessionCauses {
	id: string;
	days: { day: string; rows: DayRow[] }[];
	/** The parts of a prefix that it used, as `namePart` names them. */
	used: string[];
}

/** In the prefix, `calls` counts the threads that carried the part. */
type DayRow = Omit<CauseRow, "session_id">;

interface BookOptions {
	nameDay: (time: number | null) => string;
	/** A row for each file makes it several times as large. */
	files: boolean;
}

/** Books each of a session's dollars to what it paid for, on the day that it was spent. */
export function bookCauses(tree: PricedTree, threads: Thread[], { nameDay, files }: BookOptions): SessionCauses {
	const books = new Map<string, DayBook>();
	const bookFor = (time: number | null): DayBook => {
		const day = nameDay(time);
		if (!books.has(day)) books.set(day, new DayBook(files));
		return books.get(day) as DayBook;
	};
	for (const thread of threads) {
		const { steps } = thread;
		for (let from = 0, to = 1; from < steps.length; from = to++) {
			const book = bookFor((steps[from] as Step).record.time);
			while (to < steps.length && bookFor((steps[to] as Step).record.time) === book) to++;
			book.addSteps(thread, from, to);
		}
	}
	for (const { record, time, usage, web_searches, cost_usd } of tree.charges) {
		if (record) continue;
		// A stream states the output of its replies only in its totals.
		const isOutput = usage.output_tokens > 0 && promptTokens(usage) === 0 && !web_searches;
		if (isOutput) bookFor(time).add("output", null, usage.output_tokens, cost_usd ?? 0);
		else
			bookFor(time).add(
				"other",
				"stated beyond the requests",
				promptTokens(usage) + usage.output_tokens,
				cost_usd ?? 0,
			);
	}
	const days = Array.from(books, ([day, book]) => ({ day, rows: book.rows }));
	return { id: tree.session.id, days, used: [...listUsedParts(tree.agents)] };
}

class DayBook {
	readonly rows: DayRow[] = [];
	readonly #byCause = new Map<Cause, Map<string | null, DayRow>>();
	readonly #keepsFiles: boolean;

	constructor(keepsFiles: boolean) {
		this.#keepsFiles = keepsFiles;
	}

	addSteps({ steps, spans }: Thread, from: number, to: number): void {
		const usd = to - from < steps.length ? priceSpans(spans, steps, from, to) : null;
		spans.forEach((span, at) => {
			if (Math.max(span.first, from) >= Math.min(span.end, to)) return;
			const isNew = span.first >= from;
			const origin = span.call ?? span.part;
			const before = at > 0 ? spans[at - 1] : undefined;
			const counts = isNew && origin !== null && origin !== (before?.call ?? before?.part);
			this.#addSpan(span, isNew ? span.tokens : 0, usd?.[at] ?? span.cost_usd, counts ? 1 : 0);
		});
		for (const { record, outputUsd, feesUsd } of steps.slice(from, to)) {
			this.add("output", null, record.usage.output_tokens, outputUsd);
			if (Math.abs(feesUsd) > SUMMING_ERROR_USD) this.add("other", "fees", 0, feesUsd);
		}
	}

	add(
		cause: Cause,
		name: string | null,
		tokens: number,
		usd: number,
		command: string | null = null,
		file: string | null = null,
	): DayRow {
		const rows = this.#byCause.get(cause) ?? new Map<string | null, DayRow>();
		const key = command === null && file === null ? name : `${name}\n${command}\n${file}`;
		let row = rows.get(key);
		if (!row) {
			row = { cause, name, command, file, calls: 0, tokens: 0, cost_usd: 0 };
			this.#byCause.set(cause, rows.set(key, row));
			this.rows.push(row);
		}
		row.tokens += tokens;
		row.cost_usd += usd;
		return row;
	}

	#addSpan({ cause, name, part, action }: Span, tokens: number, usd: number, calls: number): void {
		const files = this.#keepsFiles && action?.files.length ? action.files : NO_FILE;
		const label = cause === "prefix" ? namePart(part) : name;
		for (const file of files)
			this.add(cause, label, tokens / files.length, usd / files.length, action?.program, file).calls +=
				calls / files.length;
	}
}
