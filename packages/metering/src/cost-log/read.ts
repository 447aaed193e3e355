import * as z from "zod";
import { type CostLogRow, sessionOfRow } from "./row.js";

const count = z.int().nonnegative().default(0);
const dollars = z.number().nonnegative();

const bucket = z.object({
	messages: count,
	input_tokens: count,
	cache_creation_input_tokens: count,
	cache_creation_1h_input_tokens: count,
	cache_read_input_tokens: count,
	output_tokens: count,
	cost_usd: dollars,
	lower_bound: z.boolean().default(false),
	missing_usd: dollars.default(0),
	estimated: z.literal(true).optional(),
});

const split = z.record(z.string(), bucket).default({});

const cell = bucket.extend({
	day: z.string(),
	model: z.string(),
	thread: z.string(),
	agent_type: z.string(),
	share_lower_bound: z.boolean(),
	unpriced: z.boolean(),
	speed: z.enum(["standard", "fast", "flex", "ultrafast"]).optional(),
	inference_geo: z.literal("us").optional(),
	prompts_above: z.int().nonnegative().optional(),
	web_searches: z.int().nonnegative().optional(),
	estimate: z.string().optional(),
	agents: count,
	first_request_cost_usd: dollars,
	first_request_lower_bound: z.boolean().default(false),
});

const rowSchema: z.ZodType<CostLogRow> = z.object({
	format_version: z.literal(1).optional(),
	timestamp: z.string().optional(),
	transcript: z.string().min(1),
	project: z.string().nullish(),
	source: z.string().optional(),
	simulated: z.boolean().optional(),
	total: bucket,
	by_model: split,
	by_thread: split,
	by_agent_type: split,
	by_day: split,
	agents_by_type: z.record(z.string(), count).optional(),
	cells: z.array(cell).optional(),
});

export interface LogLine {
	path: string;
	line: number;
	row: unknown;
}

/** The last sound row of each transcript, since rows are cumulative. Between two logs, the fuller row stands. */
export function readCostLog(lines: readonly LogLine[]): {
	rows: CostLogRow[];
	warnings: { code: string; message: string }[];
} {
	const latest = new Map<string, { path: string; row: CostLogRow }>();
	const warnings = [];
	for (const { path, line, row: raw } of lines) {
		const { data: row, error } = rowSchema.safeParse(raw);
		const issue = error?.issues[0];
		if (issue) {
			const message = `${path}:${line}: line ${line} was left out, as its ${issue.path.join(".")} is wrong (${issue.message}).`;
			warnings.push({ code: "bad-line", message });
		}
		if (!row) continue;
		const known = latest.get(identity(row));
		if (!known || known.path === path || row.total.messages >= known.row.total.messages)
			latest.set(identity(row), { path, row });
	}
	return { rows: Array.from(latest.values(), ({ row }) => row), warnings };
}

/** A session's id is the same wherever its transcript is moved to. Any other name may well be used twice. */
function identity(row: CostLogRow): string {
	return /^[\da-f-]{36}$/.test(sessionOfRow(row)) ? sessionOfRow(row) : row.transcript;
}
