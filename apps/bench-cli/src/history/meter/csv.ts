import type { Meter } from "@fanmeter/metering";
import { printCsv } from "../../output/csv.js";
import { type MeterFlags, SPLITS } from "./flags.js";
import { listRows } from "./splits.js";

export function printMeterCsv(meter: Meter, { by }: MeterFlags): void {
	const { estimated, ...totals } = meter.totals;
	const total = { split: "total", key: "total", detail: null, ...totals, simulated: meter.simulated };
	const rows = (by ?? SPLITS).flatMap((split) =>
		listRows(meter, split).map(({ key, detail, bucket }) => ({
			split,
			key,
			detail,
			simulated: meter.simulated,
			...bucket,
		})),
	);
	printCsv(Object.keys(total), by ? rows : [total, ...rows]);
}
