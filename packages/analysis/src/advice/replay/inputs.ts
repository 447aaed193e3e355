import { type Arrival, promptTokens, type SessionAgent, type ToolCall } from "@fanmeter/events";

/** What one request was the first to send. */
export interface StepInputs {
	results: ToolCall[];
	arrivals: Arrival[];
}

/** One for each of the agent's records. What came with a request whose usage is unknown goes to the next that is known. */
export function sortInputs({ records, calls, arrivals }: SessionAgent): StepInputs[] {
	const inputs: StepInputs[] = [];
	const indexes = new Map<string, number>();
	for (const { request_id } of records) indexes.set(request_id, inputs.push({ results: [], arrivals: [] }) - 1);
	/** Each list is in order, so its place only moves on. */
	const place = (from: number, index: number | undefined, time: number | null): number => {
		let at = index ?? from;
		if (index === undefined) while ((records[at]?.time ?? Infinity) < (time ?? -Infinity)) at++;
		for (let record = records[at]; record && promptTokens(record.usage) === 0; record = records[at]) at++;
		return at;
	};
	let at = 0;
	for (const call of calls) {
		const maker = indexes.get(call.request_id);
		at = place(
			at,
			call.preloaded ? 0 : maker === undefined ? undefined : maker + 1,
			call.returned_at ?? call.called_at,
		);
		inputs[at]?.results.push(call);
	}
	at = 0;
	for (const arrival of arrivals) {
		at = place(at, indexes.get(arrival.request_id), arrival.time);
		inputs[at]?.arrivals.push(arrival);
	}
	return inputs;
}
