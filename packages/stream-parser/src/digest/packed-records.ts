import type { RequestRecord } from "@fanmeter/events";

/** Records by column, which cross threads and load from the index many times faster than objects do. */
export interface PackedRecords {
	ids: string[];
	models: string[];
	numbers: Float64Array;
}

const WIDTH = 10;

export function packRecords(records: RequestRecord[]): PackedRecords {
	const models = [...new Set(records.map(({ model }) => model))];
	const numbers = new Float64Array(records.length * WIDTH);
	for (const [index, { time, model, speed, exact, web_searches, usage }] of records.entries()) {
		const row = [
			time ?? Number.NaN,
			models.indexOf(model),
			Number(speed === "fast"),
			Number(exact),
			web_searches ?? 0,
			usage.input_tokens,
			usage.cache_write_5m_tokens,
			usage.cache_write_1h_tokens,
			usage.cache_read_tokens,
			usage.output_tokens,
		];
		numbers.set(row, index * WIDTH);
	}
	return { ids: records.map(({ request_id }) => request_id), models, numbers };
}

export function unpackRecords(
	{ ids, models, numbers }: PackedRecords,
	session: string,
	agent: string,
): RequestRecord[] {
	const cell = (index: number, column: number): number => numbers[index * WIDTH + column] as number;
	return ids.map((request_id, index) => {
		const record: RequestRecord = {
			request_id,
			time: Number.isNaN(cell(index, 0)) ? null : cell(index, 0),
			session_id: session,
			agent_id: agent,
			model: models[cell(index, 1)] as string,
			speed: cell(index, 2) === 1 ? "fast" : "standard",
			usage: {
				input_tokens: cell(index, 5),
				cache_write_5m_tokens: cell(index, 6),
				cache_write_1h_tokens: cell(index, 7),
				cache_read_tokens: cell(index, 8),
				output_tokens: cell(index, 9),
			},
			exact: cell(index, 3) === 1,
		};
		if (cell(index, 4) > 0) record.web_searches = cell(index, 4);
		return record;
	});
}
