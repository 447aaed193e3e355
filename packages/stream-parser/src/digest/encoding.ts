import type { Arrival, RequestRecord, ToolCall } from "@fanmeter/events";
import { createRecord } from "../sources/records.js";
import { createCall, type Digest, type SessionDigest, type ThreadDigest } from "./digest.js";

/** A digest in a form that is quick to serialise. Requests, calls and arrivals are nearly all of it, so they are rows of numbers. */
export interface EncodedDigest {
	/** A `Remainder`. What `JSON.parse` makes has the shapes of a fresh digest, so V8 need not compile its readers again. */
	json: string;
	/** A row has their lengths. Calls' ids are apart from commands and paths, since one wide character doubles a string. */
	ids: string;
	words: string;
	counts: Int32Array;
	times: Float64Array;
}

interface Remainder {
	digest: Omit<Digest, "sessions"> & { sessions: (Omit<SessionDigest, "threads"> & { threads: EncodedThread[] })[] };
	/** Texts that repeat, such as a model's name or a request's id. A row has their place here. */
	names: string[];
	/** The few items that have more than a row holds. */
	unusual: object[];
}

type Lists = "records" | "calls" | "arrivals";
/** Each list is its length alone. */
type EncodedThread = Omit<ThreadDigest, Lists> & Record<Lists, [length: number]>;

const RECORD_COUNTS = 14;
const RECORD_TIMES = 3;
const CALL_COUNTS = 9;
const CALL_TIMES = 2;
const ARRIVAL_COUNTS = 4;
const ARRIVAL_TIMES = 1;
/** In a column that may be empty. As a row's first count, it stands for the next of the unusual items. */
const NONE = -1;
const MAX_COUNT = 2 ** 31 - 1;
const ARRIVAL_KINDS: Arrival["kind"][] = ["prompt", "interruption", "injected", "summary", "shape"];

export function encodeDigest(digest: Digest): EncodedDigest {
	const writer = new Writer(digest.sessions.flatMap(({ threads }) => threads));
	const sessions = digest.sessions.map((session) => ({
		...session,
		threads: session.threads.map((thread) => writer.thread(thread)),
	}));
	return writer.finish({ ...digest, sessions, events: [], logRows: [] });
}

export function decodeDigest(encoded: EncodedDigest): Digest {
	const remainder: Remainder = JSON.parse(encoded.json);
	const reader = new Reader(encoded, remainder);
	for (const { threads } of remainder.digest.sessions) for (const thread of threads) reader.fill(thread);
	return remainder.digest as unknown as Digest;
}

/** Linking gives a record its session and its agent. Any other field needs a column, or a place here. */
function fitsRow(record: RequestRecord): boolean {
	const { usage, text_bytes = 0, thinking_tokens = 0, context_window = 0 } = record;
	const cached = usage.cache_write_5m_tokens + usage.cache_write_1h_tokens + usage.cache_read_tokens;
	return (
		usage.input_tokens + cached + usage.output_tokens + text_bytes + thinking_tokens + context_window <= MAX_COUNT &&
		(record.web_searches ?? record.inference_geo ?? record.after_compaction) === undefined &&
		(record.preamble_bytes ?? record.estimated ?? record.cost_usd) === undefined
	);
}

function reviveRecord(kept: RequestRecord): RequestRecord {
	return Object.assign(createRecord(kept.request_id, kept.time, kept.model, kept.usage), kept);
}

function reviveCall(kept: ToolCall): ToolCall {
	return Object.assign(createCall(kept.id, kept.request_id, kept.name, kept.kind, kept.input_bytes), kept);
}

function reviveArrival({ request_id, time, kind, bytes, name, parts }: Arrival): Arrival {
	return { request_id, time, kind, bytes, name, parts };
}

class Writer {
	readonly #counts: Int32Array;
	readonly #times: Float64Array;
	readonly #names = new Map<string, number>();
	readonly #unusual: object[] = [];
	readonly #ids: string[] = [];
	readonly #words: string[] = [];
	#count = 0;
	#time = 0;

	constructor(threads: ThreadDigest[]) {
		let counts = 0;
		let times = 0;
		for (const { records, calls, arrivals } of threads) {
			counts += records.length * RECORD_COUNTS + calls.length * CALL_COUNTS + arrivals.length * ARRIVAL_COUNTS;
			times += records.length * RECORD_TIMES + calls.length * CALL_TIMES + arrivals.length * ARRIVAL_TIMES;
		}
		this.#counts = new Int32Array(counts);
		this.#times = new Float64Array(times);
	}

	thread(thread: ThreadDigest): EncodedThread {
		const { records, calls, arrivals } = thread;
		records.forEach(this.#record, this);
		calls.forEach(this.#call, this);
		arrivals.forEach(this.#arrival, this);
		return { ...thread, records: [records.length], calls: [calls.length], arrivals: [arrivals.length] };
	}

	finish(digest: Remainder["digest"]): EncodedDigest {
		return {
			json: JSON.stringify({ digest, names: [...this.#names.keys()], unusual: this.#unusual }),
			ids: this.#ids.join(""),
			words: this.#words.join(""),
			counts: this.#counts,
			times: this.#times,
		};
	}

	#record(record: RequestRecord): void {
		if (this.#keepWhole(record, !fitsRow(record))) return;
		const { usage } = record;
		const counts = this.#counts;
		const at = this.#count;
		counts[at] = this.#name(record.request_id);
		counts[at + 1] = this.#name(record.model);
		counts[at + 2] = usage.input_tokens;
		counts[at + 3] = usage.cache_write_5m_tokens;
		counts[at + 4] = usage.cache_write_1h_tokens;
		counts[at + 5] = usage.cache_read_tokens;
		counts[at + 6] = usage.output_tokens;
		counts[at + 7] = this.#name(record.speed);
		counts[at + 8] = record.exact ? 1 : 0;
		counts[at + 9] = record.text_bytes ?? NONE;
		counts[at + 10] = record.thinking_bytes ?? NONE;
		counts[at + 11] = record.thinking_tokens ?? NONE;
		counts[at + 12] = record.context_window ?? NONE;
		counts[at + 13] = this.#name(record.effort);
		this.#count += RECORD_COUNTS;
		this.#times[this.#time++] = record.time ?? Number.NaN;
		this.#times[this.#time++] = record.sent_at ?? Number.NaN;
		this.#times[this.#time++] = record.ended_at ?? Number.NaN;
	}

	#call(call: ToolCall): void {
		const { paths } = call;
		if (this.#keepWhole(call, (paths !== undefined && paths.length !== 1) || call.skill !== undefined)) return;
		const counts = this.#counts;
		const at = this.#count;
		counts[at] = this.#text(call.id, this.#ids);
		counts[at + 1] = this.#name(call.request_id);
		counts[at + 2] = this.#name(call.name);
		counts[at + 3] = this.#name(call.kind);
		counts[at + 4] = call.input_bytes;
		counts[at + 5] = call.result_bytes ?? NONE;
		counts[at + 6] = call.is_error ? 1 : 0;
		counts[at + 7] = this.#text(call.command, this.#words);
		counts[at + 8] = this.#text(paths?.[0], this.#words);
		this.#count += CALL_COUNTS;
		this.#times[this.#time++] = call.called_at ?? Number.NaN;
		this.#times[this.#time++] = call.returned_at ?? Number.NaN;
	}

	#arrival(arrival: Arrival): void {
		const kind = ARRIVAL_KINDS.indexOf(arrival.kind);
		if (this.#keepWhole(arrival, arrival.parts !== undefined || kind < 0)) return;
		this.#counts[this.#count++] = this.#name(arrival.request_id);
		this.#counts[this.#count++] = kind;
		this.#counts[this.#count++] = arrival.bytes;
		this.#counts[this.#count++] = this.#name(arrival.name);
		this.#times[this.#time++] = arrival.time ?? Number.NaN;
	}

	#keepWhole(item: object, isUnusual: boolean): boolean {
		if (!isUnusual) return false;
		this.#unusual.push(item);
		this.#counts[this.#count++] = NONE;
		return true;
	}

	#text(text: string | undefined, into: string[]): number {
		if (text === undefined) return NONE;
		into.push(text);
		return text.length;
	}

	#name(name: string | undefined): number {
		if (name === undefined) return NONE;
		const place = this.#names.get(name);
		return place ?? this.#names.set(name, this.#names.size).size - 1;
	}
}

/** Takes the rows in the order that `Writer` gives them. */
class Reader {
	readonly #encoded: EncodedDigest;
	readonly #remainder: Remainder;
	#count = 0;
	#time = 0;
	#id = 0;
	#word = 0;
	#unusual = 0;

	constructor(encoded: EncodedDigest, remainder: Remainder) {
		this.#encoded = encoded;
		this.#remainder = remainder;
	}

	fill(thread: EncodedThread): void {
		const records = this.#list(thread.records, this.#record, reviveRecord);
		const calls = this.#list(thread.calls, this.#call, reviveCall);
		Object.assign(thread, { records, calls, arrivals: this.#list(thread.arrivals, this.#arrival, reviveArrival) });
	}

	#list<Item>([length]: [number], read: (at: number) => Item, revive: (item: Item) => Item): Item[] {
		const { counts } = this.#encoded;
		const items: Item[] = [];
		while (items.length < length) {
			if (counts[this.#count] !== NONE) items.push(read.call(this, this.#count));
			else {
				items.push(revive(this.#remainder.unusual[this.#unusual++] as Item));
				this.#count++;
			}
		}
		return items;
	}

	#record(at: number): RequestRecord {
		const { counts } = this.#encoded;
		const { names } = this.#remainder;
		const id = names[counts[at] as number] as string;
		const record = createRecord(id, this.#takeTime(), names[counts[at + 1] as number] as string, {
			input_tokens: counts[at + 2] as number,
			cache_write_5m_tokens: counts[at + 3] as number,
			cache_write_1h_tokens: counts[at + 4] as number,
			cache_read_tokens: counts[at + 5] as number,
			output_tokens: counts[at + 6] as number,
		});
		record.speed = names[counts[at + 7] as number] as RequestRecord["speed"];
		record.exact = counts[at + 8] === 1;
		if (counts[at + 9] !== NONE) record.text_bytes = counts[at + 9];
		if (counts[at + 10] !== NONE) record.thinking_bytes = counts[at + 10];
		if (counts[at + 11] !== NONE) record.thinking_tokens = counts[at + 11];
		if (counts[at + 12] !== NONE) record.context_window = counts[at + 12];
		if (counts[at + 13] !== NONE) record.effort = names[counts[at + 13] as number];
		record.sent_at = this.#takeTime() ?? undefined;
		record.ended_at = this.#takeTime() ?? undefined;
		this.#count += RECORD_COUNTS;
		return record;
	}

	#call(at: number): ToolCall {
		const { counts } = this.#encoded;
		const { names } = this.#remainder;
		const name = names[counts[at + 2] as number] as string;
		const kind = names[counts[at + 3] as number] as ToolCall["kind"];
		const requestId = names[counts[at + 1] as number] as string;
		const call = createCall(this.#takeId(at), requestId, name, kind, counts[at + 4] as number);
		if (counts[at + 5] !== NONE) call.result_bytes = counts[at + 5] as number;
		call.is_error = counts[at + 6] === 1;
		if (counts[at + 7] !== NONE) call.command = this.#takeWord(at + 7);
		if (counts[at + 8] !== NONE) call.paths = [this.#takeWord(at + 8)];
		call.called_at = this.#takeTime();
		call.returned_at = this.#takeTime();
		this.#count += CALL_COUNTS;
		return call;
	}

	#arrival(at: number): Arrival {
		const { counts } = this.#encoded;
		const { names } = this.#remainder;
		this.#count += ARRIVAL_COUNTS;
		return {
			request_id: names[counts[at] as number] as string,
			time: this.#takeTime(),
			kind: ARRIVAL_KINDS[counts[at + 1] as number] as Arrival["kind"],
			bytes: counts[at + 2] as number,
			name: counts[at + 3] === NONE ? undefined : names[counts[at + 3] as number],
			parts: undefined,
		};
	}

	#takeId(column: number): string {
		const start = this.#id;
		this.#id += this.#encoded.counts[column] as number;
		return this.#encoded.ids.slice(start, this.#id);
	}

	#takeWord(column: number): string {
		const start = this.#word;
		this.#word += this.#encoded.counts[column] as number;
		return this.#encoded.words.slice(start, this.#word);
	}

	#takeTime(): number | null {
		const time = this.#encoded.times[this.#time++] as number;
		return Number.isNaN(time) ? null : time;
	}
}
