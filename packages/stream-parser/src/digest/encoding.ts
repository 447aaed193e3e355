import type { Arrival, RequestRecord, ToolCall } from "@fanmeter/events";
import { createRecord } from "../sources/records.js";
import { createCall, type Digest, type SessionDigest, type ThreadDigest } from "./digest.js";

/**
 * A digest in a form that is quick to serialise. Requests and calls are nearly all of it, so their usual fields are
 * columns of numbers. It shares its other parts with the digest, so serialise it before that changes.
 */
export interface EncodedDigest {
	rest: Omit<Digest, "sessions"> & { sessions: (Omit<SessionDigest, "threads"> & { threads: EncodedThread[] })[] };
	texts: string[];
	numbers: Float64Array;
}

/** The position of an item, then the key and the value of one of its fields that has no column. */
type Extras = unknown[];
type Lists = "records" | "calls" | "arrivals";
type EncodedThread = Omit<ThreadDigest, Lists> & Record<Lists, number> & { extras: Extras };

const RECORD_COLUMNS = new Set(
	"request_id time session_id agent_id model speed usage exact text_bytes thinking_bytes ended_at".split(" "),
);
const CALL_COLUMNS = new Set(
	"id request_id name kind input_bytes result_bytes is_error called_at returned_at command paths".split(" "),
);
const ARRIVAL_COLUMNS = new Set("request_id time kind bytes".split(" "));
const [RECORD_WIDTH, CALL_WIDTH, ARRIVAL_WIDTH] = [13, 11, 4];
const NONE = -1;

export function encodeDigest(digest: Digest): EncodedDigest {
	let length = 0;
	for (const { threads } of digest.sessions) {
		for (const { records, calls, arrivals } of threads) {
			length += records.length * RECORD_WIDTH + calls.length * CALL_WIDTH + arrivals.length * ARRIVAL_WIDTH;
		}
	}
	const writer = new Writer(length);
	const sessions = digest.sessions.map((session) => ({
		...session,
		threads: session.threads.map((thread) => writer.thread(thread)),
	}));
	return { rest: { ...digest, sessions, events: [], logRows: [] }, texts: writer.texts, numbers: writer.numbers };
}

export function decodeDigest({ rest, texts, numbers }: EncodedDigest): Digest {
	const reader = new Reader(numbers, texts);
	const sessions = rest.sessions.map((one) => ({
		...one,
		threads: one.threads.map((thread) => reader.thread(thread)),
	}));
	return { ...rest, sessions };
}

class Writer {
	readonly texts: string[] = [];
	readonly numbers: Float64Array;
	readonly #positions = new Map<string, number>();
	#at = 0;
	#extras: Extras = [];
	#items = 0;

	constructor(length: number) {
		this.numbers = new Float64Array(length);
	}

	thread(thread: ThreadDigest): EncodedThread {
		const { records, calls, arrivals } = thread;
		this.#extras = [];
		this.#items = 0;
		for (const record of records) this.#record(record);
		for (const call of calls) this.#call(call);
		for (const arrival of arrivals) this.#arrival(arrival);
		return { ...thread, records: records.length, calls: calls.length, arrivals: arrivals.length, extras: this.#extras };
	}

	/** Linking gives a record its session and its agent. */
	#record(record: RequestRecord): void {
		const { numbers } = this;
		const { usage } = record;
		const at = this.#open(record, RECORD_COLUMNS, RECORD_WIDTH);
		numbers[at] = this.texts.push(record.request_id) - 1;
		numbers[at + 1] = record.time ?? Number.NaN;
		numbers[at + 2] = this.#text(record.model);
		numbers[at + 3] = this.#text(record.speed);
		numbers[at + 4] = usage.input_tokens;
		numbers[at + 5] = usage.cache_write_5m_tokens;
		numbers[at + 6] = usage.cache_write_1h_tokens;
		numbers[at + 7] = usage.cache_read_tokens;
		numbers[at + 8] = usage.output_tokens;
		numbers[at + 9] = record.exact ? 1 : 0;
		numbers[at + 10] = record.text_bytes ?? NONE;
		numbers[at + 11] = record.thinking_bytes ?? NONE;
		numbers[at + 12] = record.ended_at ?? Number.NaN;
	}

	#call(call: ToolCall): void {
		const { numbers } = this;
		const at = this.#open(call, CALL_COLUMNS, CALL_WIDTH);
		numbers[at] = this.texts.push(call.id) - 1;
		numbers[at + 1] = this.texts.push(call.request_id) - 1;
		numbers[at + 2] = this.#text(call.name);
		numbers[at + 3] = this.#text(call.kind);
		numbers[at + 4] = call.input_bytes;
		numbers[at + 5] = call.result_bytes ?? NONE;
		numbers[at + 6] = call.is_error ? 1 : 0;
		numbers[at + 7] = call.called_at ?? Number.NaN;
		numbers[at + 8] = call.returned_at ?? Number.NaN;
		numbers[at + 9] = call.command === undefined ? NONE : this.texts.push(call.command) - 1;
		numbers[at + 10] = call.paths?.length === 1 ? this.texts.push(call.paths[0] as string) - 1 : NONE;
		if (call.paths && call.paths.length !== 1) this.#extras.push(this.#items - 1, this.#text("paths"), call.paths);
	}

	#arrival(arrival: Arrival): void {
		const { numbers } = this;
		const at = this.#open(arrival, ARRIVAL_COLUMNS, ARRIVAL_WIDTH);
		numbers[at] = this.texts.push(arrival.request_id) - 1;
		numbers[at + 1] = arrival.time ?? Number.NaN;
		numbers[at + 2] = this.#text(arrival.kind);
		numbers[at + 3] = arrival.bytes;
	}

	/** Keeps an item's other fields, and returns where its columns begin. */
	#open(item: object, columns: Set<string>, width: number): number {
		for (const key in item) {
			const value = (item as Record<string, unknown>)[key];
			if (value !== undefined && !columns.has(key)) this.#extras.push(this.#items, this.#text(key), value);
		}
		this.#items++;
		this.#at += width;
		return this.#at - width;
	}

	/** For texts that repeat. */
	#text(text: string): number {
		let position = this.#positions.get(text);
		if (position === undefined) {
			position = this.texts.push(text) - 1;
			this.#positions.set(text, position);
		}
		return position;
	}
}

/** Takes the columns in the order that `Writer` gives them. */
class Reader {
	readonly #numbers: Float64Array;
	readonly #texts: string[];
	#at = 0;

	constructor(numbers: Float64Array, texts: string[]) {
		this.#numbers = numbers;
		this.#texts = texts;
	}

	thread({ extras, ...thread }: EncodedThread): ThreadDigest {
		const records = Array.from({ length: thread.records }, () => this.#record());
		const calls = Array.from({ length: thread.calls }, () => this.#call());
		const arrivals = Array.from({ length: thread.arrivals }, () => this.#arrival());
		const items = (records as object[]).concat(calls, arrivals) as Record<string, unknown>[];
		for (let at = 0; at < extras.length; at += 3) {
			(items[extras[at] as number] as Record<string, unknown>)[this.#texts[extras[at + 1] as number] as string] =
				extras[at + 2];
		}
		return { ...thread, records, calls, arrivals };
	}

	#record(): RequestRecord {
		const id = this.#text();
		const time = this.#time();
		const model = this.#text();
		const speed = this.#text<RequestRecord["speed"]>();
		const record = createRecord(id, time, model, {
			input_tokens: this.#count(),
			cache_write_5m_tokens: this.#count(),
			cache_write_1h_tokens: this.#count(),
			cache_read_tokens: this.#count(),
			output_tokens: this.#count(),
		});
		record.speed = speed;
		record.exact = this.#count() === 1;
		record.text_bytes = this.#optional();
		record.thinking_bytes = this.#optional();
		record.ended_at = this.#time() ?? undefined;
		return record;
	}

	#call(): ToolCall {
		const call = createCall(this.#text(), this.#text(), this.#text(), this.#text(), this.#count());
		call.result_bytes = this.#optional() ?? null;
		call.is_error = this.#count() === 1;
		call.called_at = this.#time();
		call.returned_at = this.#time();
		const command = this.#optional();
		const path = this.#optional();
		if (command !== undefined) call.command = this.#texts[command];
		if (path !== undefined) call.paths = [this.#texts[path] as string];
		return call;
	}

	#arrival(): Arrival {
		return {
			request_id: this.#text(),
			time: this.#time(),
			kind: this.#text(),
			bytes: this.#count(),
			name: undefined,
			parts: undefined,
		};
	}

	#text<Text extends string>(): Text {
		return this.#texts[this.#count()] as Text;
	}

	#optional(): number | undefined {
		const count = this.#count();
		return count === NONE ? undefined : count;
	}

	#time(): number | null {
		const time = this.#numbers[this.#at++] as number;
		return Number.isNaN(time) ? null : time;
	}

	/** A count that is read as a float would be boxed on the heap, and there are millions of them. */
	#count(): number {
		const count = this.#numbers[this.#at++] as number;
		return count < 2 ** 30 ? count | 0 : count;
	}
}
