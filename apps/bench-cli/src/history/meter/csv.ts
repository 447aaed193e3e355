import type { MeterWithCauses } from "@fanmeter/analysis/node";
import { type CsvRow, printCsv } from "../../output/csv.js";
import { isCauseSplit, type MeterFlags, SPLITS } from "./flags.js";
import { listRows } from "./splits.js";

export function printMeterCsv(meter: MeterWithCauses, { by }: MeterFlags): void {
	const { estimated, ...totals } = meter.totals;
	const total = { split: "total", key: "total", detail: null, ...totals, simulated: meter.simulated };
	const rows = (by ?? SPLITS).flatMap((split): CsvRow[] => {
		const own = isCauseSplit(split)
			? Object.entries(meter[`by_${split}`] ?? {}).map(([key, cost]) => ({ key, ...cost }))
			: listRows(meter, split).map(({ key, detail, bucket }) => ({ key, detail, ...bucket }));
		return own.map((row) => ({ split, simulated: meter.simulated, ...row }));
	});
	const ofCauses = by?.some(isCauseSplit) ? ["tokens", "calls", "used"] : [];
	printCsv([...Object.keys(total), ...ofCauses], by ? rows : [total, ...rows]);
}
