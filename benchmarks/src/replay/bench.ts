import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { adviseFiles } from "@fanmeter/analysis/node";
import { groupBy } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import { formatPercent } from "@fanmeter/metering/figures";
import { startSimulator } from "@fanmeter/simulator";
import { median } from "@fanmeter/stats";
import pMap from "p-map";
import { CLIENTS, type Client } from "./clients.js";
import { type Arm, SCENARIOS, type Scenario, scriptModel, type Tools, writeWork } from "./scenario.js";

const INLINE_ARMS = ["batched", "serial"] as const;
const { values: flags } = parseArgs({
	options: {
		// A client's own time is not scaled, so a higher speed spoils the seconds. It leaves the dollars alone.
		speed: { type: "string", default: "5" },
		"max-units": { type: "string", default: "16" },
		"at-once": { type: "string", default: "2" },
		rows: { type: "boolean", default: false },
	},
});
const speed = Number(flags.speed);
const pricer = createPricer();

/** Dollars and seconds are the simulator's own, and the report is made from the client's record alone. */
async function run(client: Client, scenario: Scenario, arm: Arm, tools: (cwd: string) => Tools) {
	const home = mkdtempSync(join(tmpdir(), "fanmeter-bench-"));
	const cwd = join(home, "work");
	const simulator = await startSimulator({ speed, policy: scriptModel(scenario, arm, tools(cwd)) });
	try {
		writeWork(cwd, scenario);
		const records = Object.entries(await client.run(scenario, { url: simulator.url, home, cwd }));
		const reports = await pMap(records, async ([record, path]) => ({ record, report: await adviseFiles([path]) }));
		const ledger = simulator.ledger();
		const costs = ledger.map((entry) => pricer.costOf({ ...entry, time: null, speed: "standard" }) ?? Number.NaN);
		const usd = costs.reduce((sum, cost) => sum + cost);
		for (const { record, report } of reports)
			assert(Math.abs(report.replays.as_run - usd) < 1e-6, `The ${record}'s bill is not the simulator's ${usd}`);
		const { units, files, later } = scenario;
		const reads = { fanout: units * (files + 1) + 1, batched: files, serial: units * files }[arm];
		assert(ledger.length >= reads + later + 1, `The ${arm} arm stopped early: ${JSON.stringify(scenario)}`);
		const ms = Math.max(...ledger.map(({ ended_at }) => ended_at)) - (ledger[0]?.started_at ?? 0);
		return { reports, usd, seconds: ms / 1000 };
	} finally {
		await simulator.close();
		rmSync(home, { recursive: true, force: true });
	}
}

async function predict(client: Client, scenario: Scenario) {
	const ways = Object.entries(client.ways);
	const start = (arm: Arm, tools = ways[0]?.[1] as (cwd: string) => Tools) => run(client, scenario, arm, tools);
	const [batched, serial, ...fanouts] = await Promise.all([
		start("batched"),
		start("serial"),
		...ways.map(([, tools]) => start("fanout", tools)),
	]);
	const recorded = fanouts.flatMap(({ reports, ...fanout }, index) =>
		reports.map(({ record, report }) => ({ ...fanout, report, way: `${ways[index]?.[0]}, from its ${record}` })),
	);
	return recorded.flatMap((fanout) =>
		INLINE_ARMS.map((arm) => {
			const real = { batched, serial }[arm];
			const { replays, delegating } = fanout.report;
			const { seconds, saved_low_usd, saved_high_usd, saved_low_seconds, saved_high_seconds } = delegating.overall;
			return {
				way: fanout.way,
				...scenario,
				arm,
				usd: replays[`inline_${arm}`] / real.usd - 1,
				seconds: (fanout.seconds - seconds.waited + seconds[`inline_${arm}`]) / real.seconds - 1,
				usdInRange: isWithin(real.usd - fanout.usd, saved_low_usd, saved_high_usd),
				secondsInRange: isWithin(real.seconds - fanout.seconds, saved_low_seconds, saved_high_seconds),
				verdict: delegating.overall.verdict,
				wrong: delegating.overall.verdict === (real.usd > fanout.usd ? "lost" : "paid"),
			};
		}),
	);
}

function isWithin(value: number, low: number | null, high: number | null): boolean {
	return low !== null && high !== null && low <= value && value <= high;
}

function describeErrors(errors: number[]): string {
	const sizes = errors.map(Math.abs).sort((a, b) => a - b);
	const figures = [median(sizes), sizes[Math.ceil(sizes.length * 0.9) - 1], sizes.at(-1), median(errors)];
	return figures.map((share) => formatPercent(share as number)).join(", ");
}

const scenarios = SCENARIOS.filter(({ units }) => units <= Number(flags["max-units"]));
const trials = CLIENTS.flatMap((client) => scenarios.map((scenario) => ({ client, scenario })));
const concurrency = Number(flags["at-once"]);
const rows = (await pMap(trials, ({ client, scenario }) => predict(client, scenario), { concurrency })).flat();
if (flags.rows)
	console.table(rows.map((row) => ({ ...row, usd: formatPercent(row.usd), seconds: formatPercent(row.seconds) })));

console.log(`Inline arms predicted from a fan-out's record alone (SIMULATED, speed ${speed}).`);
console.log("Errors are the median, the 90th percentile, the largest, and the median with its sign.");
console.log("Target in dollars: a median of at most 8%, and a 90th percentile of at most 15%.\n");
const groups = [...groupBy(rows, ({ way, arm }) => `${way}: ${arm}`), ["All", rows] as const];
const summaries = groups.map(([name, own]) => {
	const count = (test: (row: (typeof rows)[number]) => boolean): number => own.filter(test).length;
	const summary = {
		predictions: own.length,
		"error in dollars": describeErrors(own.map(({ usd }) => usd)),
		"error in seconds": describeErrors(own.map(({ seconds }) => seconds)),
		"in range: dollars, seconds": `${count((row) => row.usdInRange)}, ${count((row) => row.secondsInRange)}`,
		"verdicts: given, wrong": `${count(({ verdict }) => verdict !== "unclear")}, ${count(({ wrong }) => wrong)}`,
	};
	return [name, summary];
});
console.table(Object.fromEntries(summaries));
