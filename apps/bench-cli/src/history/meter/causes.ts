import { type BillByCause, CAUSE_MEANINGS, type Cause, describePart, describeUnused } from "@fanmeter/analysis";
import { formatCompact, formatCount, formatPercent, formatUsd, shorten } from "@fanmeter/metering/figures";
import { left, right } from "../../output/columns.js";
import type { Block } from "../../output/document.js";
import type { CauseSplit } from "./flags.js";

const TITLES: Record<CauseSplit, string> = {
	cause: "Cause",
	tool: "Results of",
	command: "Results of",
	file: "Reads and edits of",
	prefix: "Part of the prefix",
};
const USUAL_ROWS = 20;
const NAME_WIDTH = 64;

export function viewCauses(bill: Partial<BillByCause>, split: CauseSplit, billUsd: number, top = USUAL_ROWS): Block[] {
	const { details, rows } = listRows(bill, split);
	if (rows.length === 0) return [{ kind: "paragraph", text: `No result in this history is of a known ${split}.` }];
	const table: Block = {
		kind: "table",
		columns: [...left(TITLES[split]), ...right("Tokens", "Cost", "Share"), ...details],
		rows: rows.slice(0, top).map(({ name, cost: { tokens, cost_usd }, cells }) => {
			const share = billUsd > 0 ? formatPercent(cost_usd / billUsd) : "";
			return [name, formatCompact(tokens), formatUsd(cost_usd), share, ...cells];
		}),
	};
	const notes = [
		rows.length > top && `${formatCount(rows.length - top)} more. See them with --top or --format csv.`,
		(split === "cause" || split === "prefix") && describeUnused({ by_prefix: bill.by_prefix ?? {} }),
	].filter(Boolean);
	return notes.length > 0 ? [table, { kind: "paragraph", text: notes.join(" ") }] : [table];
}

function listRows({ by_cause, by_prefix = {}, ...calls }: Partial<BillByCause>, split: CauseSplit) {
	if (split === "cause") {
		const rows = Object.entries(by_cause ?? ({} as BillByCause["by_cause"]))
			.filter(([, { tokens, cost_usd }]) => tokens + cost_usd > 0)
			.map(([name, cost]) => ({ name, cost, cells: [CAUSE_MEANINGS[name as Cause]] }));
		return { details: left("What it is"), rows };
	}
	if (split === "prefix") {
		const rows = Object.values(by_prefix).map((part) => ({
			name: fit(describePart(part)),
			cost: part,
			cells: [part.used === null ? "" : part.used ? "yes" : "never"],
		}));
		return { details: left("Used"), rows };
	}
	const rows = Object.entries(calls[`by_${split}`] ?? {});
	return {
		details: right("Calls"),
		rows: rows.map(([name, cost]) => ({ name: fit(name), cost, cells: [formatCount(cost.calls)] })),
	};
}

/** A path is known by its end. */
function fit(name: string): string {
	return shorten(name.length > NAME_WIDTH ? `…${name.slice(1 - NAME_WIDTH)}` : name, NAME_WIDTH);
}
