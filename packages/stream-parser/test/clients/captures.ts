import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { addUsage, NO_USAGE } from "@fanmeter/events";
import { DATA, rowsOf } from "@fanmeter/samples/captures";

const ROOT = join(DATA, "clients");

/** What a real client stored and printed, against a scripted API. `ledger` is what that API billed. */
export function capture(name) {
	const folder = join(ROOT, name);
	return {
		name,
		source: name.split("/")[0],
		data: join(folder, "data"),
		streams: ["stream.jsonl", "stream-2.jsonl"].map((file) => join(folder, file)).filter(existsSync),
		ledger: rowsOf(join(folder, "ledger.jsonl")),
	};
}

const descend = (name) => readdirSync(join(ROOT, name)).map((entry) => `${name}/${entry}`);
export const CAPTURES = readdirSync(ROOT).flatMap(descend).flatMap(descend).map(capture);

export const toUsage = ({ usage }) => ({
	input_tokens: usage.input_tokens,
	cache_write_5m_tokens: usage.cache_creation_input_tokens,
	cache_write_1h_tokens: 0,
	cache_read_tokens: usage.cache_read_input_tokens,
	output_tokens: usage.output_tokens,
});

export const sumBilled = (rows) => rows.map(toUsage).reduce(addUsage, NO_USAGE);

export const listRecords = ({ ledger }) => ledger.flatMap(({ agents }) => agents).flatMap(({ records }) => records);

export const sumRecords = (history) =>
	listRecords(history)
		.map(({ usage }) => usage)
		.reduce(addUsage, NO_USAGE);

/** Each request as `model input+cached:output`. */
export const listRequests = (history) =>
	listRecords(history).map(
		({ model, usage }) => `${model} ${usage.input_tokens}+${usage.cache_read_tokens}:${usage.output_tokens}`,
	);

export const isLowerBound = ({ ledger }) => ledger.flatMap(({ agents }) => agents).some(({ incomplete }) => incomplete);

export const listEvents = ({ runs }, type) =>
	runs.flatMap(({ events }) => events).filter((event) => event.type === type);
