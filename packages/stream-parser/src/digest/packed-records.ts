import type { RequestRecord } from "@fanmeter/events";

/** Records by column, which take little memory, and cross threads many times faster than objects do. */
export interface PackedRecords {
	ids: string[];
	models: string[];
	numbers: Float64Array;
}

/** `sharedId` is the request fact's. */
export interface Sighting {
	record: RequestRecord;
	sharedId: boolean;
}

export const NO_RECORDS: PackedRecords = { ids: [], models: [], numbers: new Float64Array(0) };

const WIDTH = 11;
const [FAST, EXACT, IN_US, AFTER_COMPACTION, ESTIMATED, SHARED_ID] = [1, 2, 4, 8, 16, 32];

export function appendRecords(packed: PackedRecords, sightings: Sighting[]): PackedRecords {
	const [ids, models] = [packed.ids.slice(), packed.models.slice()];
	const numbers = new Float64Array(packed.numbers.length + sightings.length * WIDTH);
	numbers.set(packed.numbers);
	let at = packed.numbers.length;
	for (const { record, sharedId } of sightings) {
		const { usage, model } = record;
		if (!models.includes(model)) models.push(model);
		ids.push(record.request_id);
		numbers[at++] =
			(record.speed === "fast" ? FAST : 0) |
			(record.exact ? EXACT : 0) |
			(record.inference_geo ? IN_US : 0) |
			(record.after_compaction ? AFTER_COMPACTION : 0) |
			(record.estimated ? ESTIMATED : 0) |
			(sharedId ? SHARED_ID : 0);
		numbers[at++] = record.time ?? Number.NaN;
		numbers[at++] = models.indexOf(model);
		numbers[at++] = usage.input_tokens;
		numbers[at++] = usage.cache_write_5m_tokens;
		numbers[at++] = usage.cache_write_1h_tokens;
		numbers[at++] = usage.cache_read_tokens;
		numbers[at++] = usage.output_tokens;
		numbers[at++] = record.web_searches ?? 0;
		numbers[at++] = record.preamble_bytes ?? 0;
		numbers[at++] = record.cost_usd ?? -1;
	}
	return { ids, models, numbers };
}

export function unpackRecord(packed: PackedRecords, index: number, session: string, agent: string): RequestRecord {
	const { numbers } = packed;
	const at = index * WIDTH;
	const flags = numbers[at] as number;
	const time = numbers[at + 1] as number;
	const record: RequestRecord = {
		request_id: packed.ids[index] as string,
		time: Number.isNaN(time) ? null : time,
		session_id: session,
		agent_id: agent,
		model: packed.models[numbers[at + 2] as number] as string,
		speed: flags & FAST ? "fast" : "standard",
		usage: {
			input_tokens: readCount(numbers, at + 3),
			cache_write_5m_tokens: readCount(numbers, at + 4),
			cache_write_1h_tokens: readCount(numbers, at + 5),
			cache_read_tokens: readCount(numbers, at + 6),
			output_tokens: readCount(numbers, at + 7),
		},
		exact: (flags & EXACT) !== 0,
	};
	if (numbers[at + 8] !== 0) record.web_searches = numbers[at + 8];
	if (numbers[at + 9] !== 0) record.preamble_bytes = numbers[at + 9];
	if (numbers[at + 10] !== -1) record.cost_usd = numbers[at + 10];
	if (flags & IN_US) record.inference_geo = "us";
	if (flags & AFTER_COMPACTION) record.after_compaction = true;
	if (flags & ESTIMATED) record.estimated = true;
	return record;
}

export function hasSharedId({ numbers }: PackedRecords, index: number): boolean {
	return ((numbers[index * WIDTH] as number) & SHARED_ID) !== 0;
}

/** A count that is read as a float would be boxed on the heap, and there are millions of them. */
function readCount(numbers: Float64Array, at: number): number {
	const count = numbers[at] as number;
	return count < 2 ** 30 ? count | 0 : count;
}
