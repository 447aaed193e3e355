import type { Meter } from "@fanmeter/metering";
import { printCsv } from "../../output/csv.js";
import type { MeterFlags } from "../commands.js";
import { splitsOf } from "./splits.js";

export function printMeterCsv(meter: Meter, { by }: MeterFlags): void {
	const total = { split: "total", key: "total", detail: null, ...meter.totals, simulated: meter.simulated };
	const rows = splitsOf(meter, by).flatMap(([split, rows]) =>
		rows.map(({ key, detail, bucket }) => ({ split, key, detail, simulated: meter.simulated, ...bucket })),
	);
	printCsv(Object.keys(total), by ? rows : [total, ...rows]);
}
