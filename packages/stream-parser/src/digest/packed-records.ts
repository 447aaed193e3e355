import type { RequestRecord } from "@fanmeter/events";

/** Records by column, which take little memory, and cross threads many times faster than objects do. */
export interface PackedRecords {
	ids: string[];
	models: string[];
	numbers: Float64Array;
}

const WIDTH = 10;

export function packRecords(records: RequestRecord[]): PackedRecords {
	const models = [...new Set(records.map(({ model }) => model))];
	const numbers = new Float64Array(records.length * WIDTH);
	let at = 0;
	for (const { time, model, speed, exact, web_searches, usage } of records) {
		numbers[at++] = time ?? Number.NaN;
		numbers[at++] = models.indexOf(model);
		numbers[at++] = Number(speed === "fast");
		numbers[at++] = Number(exact);
		numbers[at++] = web_searches ?? 0;
		numbers[at++] = usage.input_tokens;
		numbers[at++] = usage.cache_write_5m_tokens;
		numbers[at++] = usage.cache_write_1h_tokens;
		numbers[at++] = usage.cache_read_tokens;
		numbers[at++] = usage.output_tokens;
	}
	return { ids: records.map(({ request_id }) => request_id), models, numbers };
}

export function unpackRecords(
	{ ids, models, numbers }: PackedRecords,
	session: string,
	agent: string,
): RequestRecord[] {
	const cell = (index: number, column: number): number => numbers[index * WIDTH + column] as number;
	// A count that is read as a float would be boxed on the heap, and there are millions of them.
	const count = (index: number, column: number): number =>
		cell(index, column) < 2 ** 30 ? cell(index, column) | 0 : cell(index, column);
	return ids.map((request_id, index) => {
		const record: RequestRecord = {
			request_id,
			time: Number.isNaN(cell(index, 0)) ? null : cell(index, 0),
			session_id: session,
			agent_id: agent,
			model: models[cell(index, 1)] as string,
			speed: cell(index, 2) === 1 ? "fast" : "standard",
			usage: {
				input_tokens: count(index, 5),
				cache_write_5m_tokens: count(index, 6),
				cache_write_1h_tokens: count(index, 7),
				cache_read_tokens: count(index, 8),
				output_tokens: count(index, 9),
			},
			exact: cell(index, 3) === 1,
		};
		if (cell(index, 4) > 0) record.web_searches = cell(index, 4);
		return record;
	});
}
