import type { Cell } from "../meter/cells.js";
import type { PriceList } from "../pricing/own-prices.js";
import { createPricer } from "../pricing/pricer.js";
import { costWithSearches, type Rates } from "../pricing/rates.js";
import type { CostLogRow } from "./row.js";

/**
 * A row's dollars stand as they were written, but for a model that had no listed price then, and for one to which
 * `prices` gives other rates than the built-in list does.
 */
export function repriceRows(rows: readonly CostLogRow[], prices: PriceList = {}): CostLogRow[] {
	const [given, builtIn] = [createPricer({ prices }), createPricer()];
	const reprice = (cell: Cell): Cell => {
		const { model, speed, inference_geo, prompts_above = 0 } = cell;
		const time = Date.parse(`${cell.day}T12:00:00`) || null;
		const query = { model, speed, inference_geo, time, promptTokens: prompts_above + 1 };
		const rates = given.ratesFor(query);
		const wasListed = !cell.unpriced && !cell.estimate;
		if (!rates || (wasListed && JSON.stringify(rates) === JSON.stringify(builtIn.ratesFor(query)))) return cell;
		return atRates(cell, rates);
	};
	return rows.map((row) => (row.cells ? { ...row, cells: row.cells.map(reprice) } : row));
}

function atRates(cell: Cell, rates: Rates): Cell {
	const hour = cell.cache_creation_1h_input_tokens;
	const usage = {
		input_tokens: cell.input_tokens,
		cache_write_5m_tokens: cell.cache_creation_input_tokens - hour,
		cache_write_1h_tokens: hour,
		cache_read_tokens: cell.cache_read_input_tokens,
		output_tokens: cell.output_tokens,
	};
	const cost_usd = costWithSearches(usage, cell.web_searches ?? 0, rates);
	// A cell that an earlier release priced in part held requests of a tier that it did not name.
	const lacksTier = cell.unpriced && cell.cost_usd > 0;
	const factor = cell.cost_usd > 0 ? cost_usd / cell.cost_usd : 0;
	return {
		...cell,
		cost_usd,
		unpriced: false,
		estimate: rates.estimate,
		estimated: rates.estimate ? true : undefined,
		lower_bound: cell.unpriced ? cell.share_lower_bound || lacksTier : cell.lower_bound,
		first_request_cost_usd: cell.first_request_cost_usd * factor,
		missing_usd: cell.missing_usd * factor,
	};
}
