import type { RequestRecord } from "@fanmeter/events";

/** A thread's records in a few objects, which take little memory and cross threads many times faster than records do. */
export interface PackedRecords {
	count: number;
	/** A JSON array. */
	ids: string;
	models: string[];
	numbers: Float64Array;
	/** By a record's position. Most have none. */
	extras: Record<number, Extras> | null;
}

type Extras = Pick<RequestRecord, "web_searches" | "preamble_bytes" | "cost_usd">;

export const NO_RECORDS: PackedRecords = {
	count: 0,
	ids: "[]",
	models: [],
	numbers: new Float64Array(0),
	extras: null,
};

/** A record's numbers are its flags with its model above them, its time, and its five counts. */
const WIDTH = 7;
const [FAST, EXACT, IN_US, AFTER_COMPACTION, ESTIMATED, SHARED_ID] = [1, 2, 4, 8, 16, 32];
const FLAG_BITS = 6;

/** Packs a thread's records as they come, so that they die young and cost the collector nothing. */
export class RecordPacker {
	/** Later rows may still add to it. */
	last: RequestRecord | null = null;
	#sharedId = false;
	readonly #ids: string[] = [];
	readonly #models: string[] = [];
	readonly #numbers: number[] = [];
	#extras: PackedRecords["extras"] = null;

	constructor(earlier: PackedRecords) {
		if (earlier.count === 0) return;
		this.#ids = listIds(earlier);
		this.#models = earlier.models;
		this.#numbers = Array.from(earlier.numbers);
		this.#extras = earlier.extras;
	}

	get count(): number {
		return this.#ids.length + (this.last ? 1 : 0);
	}

	/** `sharedId` is the request fact's. */
	add(record: RequestRecord, sharedId: boolean): void {
		this.#flush();
		this.last = record;
		this.#sharedId = sharedId;
	}

	pack(): PackedRecords {
		this.#flush();
		return {
			count: this.count,
			ids: JSON.stringify(this.#ids),
			models: this.#models.slice(),
			numbers: new Float64Array(this.#numbers),
			extras: this.#extras,
		};
	}

	#flush(): void {
		const record = this.last;
		if (!record) return;
		this.last = null;
		const { usage, model, web_searches, preamble_bytes, cost_usd } = record;
		if (web_searches || preamble_bytes || typeof cost_usd === "number") {
			this.#extras ??= {};
			this.#extras[this.#ids.length] = { web_searches, preamble_bytes, cost_usd };
		}
		let modelNumber = this.#models.indexOf(model);
		if (modelNumber < 0) modelNumber = this.#models.push(model) - 1;
		this.#ids.push(record.request_id);
		this.#numbers.push(
			(record.speed === "fast" ? FAST : 0) |
				(record.exact ? EXACT : 0) |
				(record.inference_geo ? IN_US : 0) |
				(record.after_compaction ? AFTER_COMPACTION : 0) |
				(record.estimated ? ESTIMATED : 0) |
				(this.#sharedId ? SHARED_ID : 0) |
				(modelNumber << FLAG_BITS),
			record.time ?? Number.NaN,
			usage.input_tokens,
			usage.cache_write_5m_tokens,
			usage.cache_write_1h_tokens,
			usage.cache_read_tokens,
			usage.output_tokens,
		);
	}
}

export function listIds({ ids }: PackedRecords): string[] {
	return JSON.parse(ids);
}

export function unpackRecords(packed: PackedRecords, session: string, agent: string): RequestRecord[] {
	const { numbers, models, extras } = packed;
	return listIds(packed).map((id, index) => {
		const at = index * WIDTH;
		const flags = numbers[at] as number;
		const time = numbers[at + 1] as number;
		const record: RequestRecord = {
			request_id: id,
			time: Number.isNaN(time) ? null : time,
			session_id: session,
			agent_id: agent,
			model: models[flags >> FLAG_BITS] as string,
			speed: flags & FAST ? "fast" : "standard",
			usage: {
				input_tokens: readCount(numbers, at + 2),
				cache_write_5m_tokens: readCount(numbers, at + 3),
				cache_write_1h_tokens: readCount(numbers, at + 4),
				cache_read_tokens: readCount(numbers, at + 5),
				output_tokens: readCount(numbers, at + 6),
			},
			exact: (flags & EXACT) !== 0,
		};
		const extra = extras?.[index];
		if (extra?.web_searches) record.web_searches = extra.web_searches;
		if (extra?.preamble_bytes) record.preamble_bytes = extra.preamble_bytes;
		if (typeof extra?.cost_usd === "number") record.cost_usd = extra.cost_usd;
		if (flags & IN_US) record.inference_geo = "us";
		if (flags & AFTER_COMPACTION) record.after_compaction = true;
		if (flags & ESTIMATED) record.estimated = true;
		return record;
	});
}

export function hasSharedId({ numbers }: PackedRecords, index: number): boolean {
	return ((numbers[index * WIDTH] as number) & SHARED_ID) !== 0;
}

/** A count that is read as a float would be boxed on the heap, and there are millions of them. */
function readCount(numbers: Float64Array, at: number): number {
	const count = numbers[at] as number;
	return count < 2 ** 30 ? count | 0 : count;
}
