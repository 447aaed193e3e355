import { addUsage, NO_USAGE, promptTokens, type RequestRecord, type StatedTotal, type Usage } from "@fanmeter/events";
import type { Total } from "../facts.js";
import { asDollars, asRow, asText, isRow, type Row } from "../json.js";
import { addTotals, sumPrompts } from "../totals.js";
import { readModelUsage, readUsage } from "./usage.js";

/** What the `result` lines of one session's stream have said that it was billed. */
export interface StreamBill {
	/** The main thread's share. */
	main: Usage;
	results: Set<string>;
	requests: Set<string>;
	/** Of the processes that have ended, and of the one that runs. */
	banked: StatedTotal[];
	running: StatedTotal[];
	mainModel: string;
	promptSinceResult: number;
}

export function openBill(): StreamBill {
	const sets = { results: new Set<string>(), requests: new Set<string>() };
	return { main: NO_USAGE, ...sets, banked: [], running: [], mainModel: "unknown", promptSinceResult: 0 };
}

export function addMainRequest(bill: StreamBill, record: RequestRecord): void {
	if (bill.requests.has(record.request_id)) return;
	bill.requests.add(record.request_id);
	bill.mainModel = record.model;
	bill.promptSinceResult += promptTokens(record.usage);
}

/** Adds a `result` row, and gives the total so far. Null for a row that was added before. */
export function addResult(bill: StreamBill, row: Row, version: string | null): Total | null {
	const id = asText(row.uuid);
	if (id !== null && bill.results.has(id)) return null;
	const { modelUsage, model_usage_since_last_result: newUsage } = row;
	const sinceLast = isRow(newUsage) ? readModelUsage(newUsage) : null;
	const cumulative = isRow(modelUsage) ? readModelUsage(modelUsage) : null;
	bill.main = addUsage(bill.main, readUsage(asRow(row.usage)));
	if (id !== null) bill.results.add(id);
	if (sinceLast) bill.banked = addTotals([...bill.banked, ...sinceLast]);
	else if (cumulative) advance(bill, cumulative);
	else bill.running = [asTotal(bill.mainModel, bill.main, asDollars(row.total_cost_usd ?? row.cost_usd))];
	bill.promptSinceResult = 0;
	const resumable = sinceLast === null && carriesTotalsOver(version);
	return { scope: "run", id, totals: addTotals([...bill.banked, ...bill.running]), main: bill.main, resumable };
}

/** From 2.1.277, a resumed session's totals include the earlier process's. */
function carriesTotalsOver(version: string | null): boolean {
	const [major = 0, minor = 0, patch = 0] = (version ?? "").split(".").map((part) => Number.parseInt(part, 10));
	return (major - 2 || minor - 1 || patch - 277) >= 0;
}

/** Older releases count from zero on a resume. That shows as growth smaller than the requests in between. */
function advance(bill: StreamBill, cumulative: StatedTotal[]): void {
	const growth = sumPrompts(cumulative) - sumPrompts(bill.running);
	// `--output-format json` shows no requests. There it shows as a total smaller than the main thread's turns together.
	const short = bill.requests.size === 0 && sumPrompts([...bill.banked, ...cumulative]) < promptTokens(bill.main);
	if (short || growth < bill.promptSinceResult) bill.banked = addTotals([...bill.banked, ...bill.running]);
	bill.running = cumulative;
}

function asTotal(model: string, usage: Usage, costUsd: number | null): StatedTotal {
	const { cache_write_5m_tokens: minutes, ...counts } = usage;
	return { model, ...counts, cache_write_tokens: minutes + usage.cache_write_1h_tokens, cost_usd: costUsd };
}
