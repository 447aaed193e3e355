import type { AdviceReport, Saving } from "@fanmeter/analysis";
import { type CsvRow, printCsv } from "../output/csv.js";

const SAVING = ["verdict", "saved_low_usd", "saved_high_usd", "saved_low_seconds", "saved_high_seconds"] as const;
const COLUMNS = [
	...["kind", "key", "scope", "cost_usd", ...SAVING, "cannot_say", "session_id", "time", "asked"],
	...["saves_usd", "basis", "action", "change_usd", "simulated"],
	...["user", "saves_low_usd", "saves_high_usd", "predicted_usd", "realised_usd"],
];

/** One table for all the report's lists. A row's `kind` says which columns it fills. */
export function printAdviceCsv(report: AdviceReport): void {
	const {
		totals,
		delegating,
		delegations,
		advice,
		applied,
		people,
		by_cause,
		by_class,
		rebuilds,
		comparison,
		simulated,
	} = report;
	const rows: CsvRow[] = [
		{ kind: "total", cost_usd: totals.cost_usd },
		{ kind: "delegating", ...pickSaving(delegating.overall) },
		...Object.entries(delegating.by_agent_type).map(([key, own]) => ({ kind: "agent-type", key, ...pickSaving(own) })),
		...advice.map(({ code, scope, user, saves_usd, saves_low_usd, saves_high_usd, basis, action }) => {
			return { kind: "advice", key: code, scope, user, saves_usd, saves_low_usd, saves_high_usd, basis, action };
		}),
		...applied.map(({ code, at, predicted_usd, realised_usd }) => {
			return { kind: "applied", key: code, time: at, predicted_usd, realised_usd };
		}),
		...people.map(({ user, cost_usd, together }) => ({
			kind: "person",
			user,
			cost_usd,
			saves_usd: together.estimate_usd,
		})),
		...Object.entries(by_cause).map(([key, { cost_usd }]) => ({ kind: "cause", key, cost_usd })),
		...Object.entries(by_class).map(([key, cost_usd]) => ({ kind: "class", key, cost_usd })),
		...Object.entries(rebuilds).map(([key, { cost_usd }]) => ({ kind: "rebuild", key, cost_usd })),
		...Object.entries(comparison?.parts_usd ?? {}).map(([key, change_usd]) => ({ kind: "change", key, change_usd })),
		...delegations.map((one) => ({
			kind: "delegation",
			key: one.agent_types.join(" + "),
			...pickSaving(one),
			cannot_say: one.cannot_say,
			session_id: one.session_id,
			time: one.time === null ? null : new Date(one.time).toJSON(),
			asked: one.asked.join("; "),
		})),
	];
	printCsv(
		COLUMNS,
		rows.map((row) => ({ ...row, simulated })),
	);
}

function pickSaving(saving: Saving & { cost_usd: number }): CsvRow {
	return { cost_usd: saving.cost_usd, ...Object.fromEntries(SAVING.map((name) => [name, saving[name]])) };
}
