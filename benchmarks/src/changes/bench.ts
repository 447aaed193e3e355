// What the advice saves on real histories, and how often its checks see an effect where nothing was applied.
// Give one folder for each person: npm run bench -- changes FOLDER...
import { basename } from "node:path";
import { type AdviceReport, advise } from "@fanmeter/analysis";
import { createPricer, priceLedger } from "@fanmeter/metering";
import { formatUsd } from "@fanmeter/metering/figures";
import { scanHistory } from "@fanmeter/stream-parser/node";

const DAY_MS = 86_400_000;
const PERIOD_DAYS = [1, 3, 7, 14];

const folders = process.argv.slice(2);
const pricer = createPricer();
const nameDay = (time: number): string => new Date(time).toISOString().slice(0, 10);
const counts = { compared: 0, beyond: 0, checked: 0, harmed: 0 };

if (folders.length === 0) console.log("This needs real histories. Give a folder for each person.");
else {
	console.log(
		"| History | Bill | Replays | With estimates | With ceilings | Changes |\n| --- | --- | --- | --- | --- | --- |",
	);
	for (const folder of folders) await measure(folder);
	console.log(`\n--compare called ${counts.beyond} of ${counts.compared} pairs of periods more than drift.`);
	console.log(`The check saw possible harm after ${counts.harmed} of ${counts.checked} dates.`);
}

async function measure(folder: string): Promise<void> {
	const { summaries } = await scanHistory([folder], { summarise: (ledger) => ledger });
	const trees = summaries.flatMap((ledger) => priceLedger(ledger, pricer));
	const report = advise(trees, { pricer });
	printRow(basename(folder), report);

	const [first, last] = [report.since, report.until].map((day) => Date.parse(day ?? "")) as [number, number];
	const times = Array.from({ length: (last - first) / DAY_MS + 1 }, (_, day) => first + day * DAY_MS);
	for (const time of times) {
		for (const days of PERIOD_DAYS) {
			const period = { since: nameDay(time - (days - 1) * DAY_MS), until: nameDay(time) };
			const drift = advise(trees, { pricer, compare: true, ...period }).comparison?.per_prompt;
			if (drift) counts.compared++;
			if (drift && (drift.after < drift.low || drift.after > drift.high)) counts.beyond++;
		}
	}
	const applied = report.advice
		.slice(0, 1)
		.flatMap((edit) => times.map((time) => ({ ...edit, at: new Date(time).toISOString() })));
	for (const { harm } of advise(trees, { pricer, applied }).applied) {
		if (harm) counts.checked++;
		if (harm?.length) counts.harmed++;
	}
}

function printRow(name: string, { totals, together, advice }: AdviceReport): void {
	const percent = (usd: number): string => `${Math.round((100 * usd) / totals.cost_usd)}%`;
	const saved = [together.saves_usd, together.estimate_usd, together.ceiling_usd].map(
		(usd) => `${formatUsd(usd)} (${percent(usd)})`,
	);
	const changes = advice.map(({ code, saves_usd }) => `${code} ${percent(saves_usd)}`).join(", ");
	console.log(`| ${[name, formatUsd(totals.cost_usd), ...saved, changes].join(" | ")} |`);
}
