import { type CostLogRow, sessionOfRow } from "../cost-log/row.js";
import { addLogRow, isLoggedCopy, isUndated } from "../cost-log/tally-row.js";
import { warnOfEstimate } from "../figures.js";
import type { Subtotal } from "./cells.js";
import { type DayRange, inRange, UNKNOWN } from "./days.js";
import { type Splits, Tally } from "./tally.js";

export interface Meter extends Splits {
	/** What the sources say they charged, less what our prices give for the same tokens, on all days. */
	cost_gap_usd: number;
	warnings: { code: string; message: string }[];
}

export interface MeterOptions extends DayRange {
	/** Each row stands for its whole session, in place of any part of it that the subtotals hold. */
	logRows?: readonly CostLogRow[];
	/** How many subagents to list. 10 unless given. */
	dearestAgents?: number;
}

const SMALLEST_GAP_USD = 0.00005;

export function meter(
	subtotals: readonly Subtotal[],
	{ logRows = [], dearestAgents = 10, ...range }: MeterOptions = {},
): Meter {
	const tally = new Tally();
	const logged = new Set(logRows.map(sessionOfRow));
	const cells = subtotals
		.flatMap((subtotal) => subtotal.cells)
		.filter((owned) => !logged.has(owned.session.id) && !isLoggedCopy(owned, logRows));
	for (const owned of cells) if (inRange(owned.cell.day, range)) tally.addCell(owned);
	for (const row of logRows) addLogRow(tally, row, range);
	const splits = tally.splits(dearestAgents);
	const off = subtotals.reduce((sum, { cost_gap_usd }) => sum + cost_gap_usd, 0);
	const gap = Math.abs(off) < SMALLEST_GAP_USD ? 0 : off;
	const undated = cells.some(({ cell }) => cell.day === UNKNOWN) || logRows.some(isUndated);
	const short = cells.some(
		({ cell }) => cell.lower_bound && !cell.unpriced && (!cell.estimated || cell.estimate) && inRange(cell.day, range),
	);

	const warnings: Meter["warnings"] = [];
	const named = splits.unpriced_models.filter((model) => model !== UNKNOWN);
	if (named.length > 0) {
		const message = `No price is known for ${named.join(", ")}. The tokens are counted, and the dollars are not.`;
		warnings.push({ code: "unpriced-model", message });
	}
	if (splits.unpriced_models.includes(UNKNOWN)) {
		const message =
			"Some usage names no model, so its tokens are counted and its dollars are not. If it is a stream's, meter the client's stored history.";
		warnings.push({ code: "unpriced-model", message });
	}
	if (short) {
		const message =
			"Some requests were cut short, logged before their reply ended, not stored by their client, or are in subagents' files that are missing, so the figures are a lower bound.";
		warnings.push({ code: "lower-bound", message });
	}
	const shown = [...cells.map(({ cell }) => cell), ...logRows.flatMap((row) => row.cells ?? [])].filter(({ day }) =>
		inRange(day, range),
	);
	for (const estimate of new Set(shown.flatMap(({ estimate }) => estimate ?? [])))
		warnings.push(warnOfEstimate(estimate));
	if (shown.some(({ estimated, estimate }) => estimated && !estimate)) {
		const message =
			"Some requests were stopped or came with no usage to trust. Theirs is estimated, and may be too high or too low.";
		warnings.push({ code: "estimated", message });
	}
	if (gap !== 0) {
		const message = `The cost that the source states stands. It is $${Math.abs(gap).toFixed(4)} ${gap > 0 ? "more" : "less"} than our prices give for the same tokens.`;
		warnings.push({ code: "cost-gap", message });
	}
	if (undated && !inRange(UNKNOWN, range)) {
		warnings.push({ code: "undated", message: "Some usage has no date, and is left out of any range of days." });
	}
	return { ...splits, cost_gap_usd: gap, warnings };
}
