import { groupBy } from "@fanmeter/events";
import { type DayRange, inRange } from "@fanmeter/metering";
import { addTo, total } from "../advice/sums.js";
import type { SessionCauses } from "./book.js";
import { canBeUsed } from "./prefix.js";
import { type BillByCause, CAUSES, type CallsCost, type CauseRow, type PrefixCost } from "./types.js";

const SUMMING_ERROR_USD = 1e-6;

/** The rows of the days in a range. A session has the same row once for each of its days. */
export function listCauseRows(sessions: SessionCauses[], range: DayRange): CauseRow[] {
	return sessions.flatMap(({ id, days }) =>
		days.flatMap(({ day, rows }) => (inRange(day, range) ? rows.map((row) => ({ session_id: id, ...row })) : [])),
	);
}

/** The sessions' days in a range as one, with each distinct row once. */
export function joinCauses(sessions: SessionCauses[], range: DayRange): SessionCauses {
	const rows = new Map<string, Row>();
	for (const { day, rows: own } of sessions.flatMap(({ days }) => days)) {
		for (const row of inRange(day, range) ? own : []) {
			const key = `${row.cause}\0${row.name}\0${row.command}\0${row.file}`;
			const sum = rows.get(key);
			if (sum) addTo(sum as CallsCost, { calls: row.calls, tokens: row.tokens, cost_usd: row.cost_usd });
			else rows.set(key, { ...row });
		}
	}
	return {
		id: "",
		days: [{ day: "", rows: [...rows.values()] }],
		used: [...new Set(sessions.flatMap(({ used }) => used))],
	};
}

type Row = Omit<CauseRow, "session_id">;

/** What `billUsd` has beyond the sessions, such as a cost log's dollars, is `other`. */
export function sumCauses(sessions: SessionCauses[], range: DayRange, billUsd: number): BillByCause {
	const rows = sessions.flatMap(({ days }) => days.flatMap(({ day, rows }) => (inRange(day, range) ? rows : [])));
	const rest = billUsd - total(rows, ({ cost_usd }) => cost_usd);
	const unbookedUsd = Math.abs(rest) < SUMMING_ERROR_USD ? 0 : rest;
	const byCause = groupBy(rows, ({ cause }) => cause);
	const causes = CAUSES.map((cause) => {
		const { tokens, cost_usd } = sumRows(byCause.get(cause) ?? []);
		return [cause, { tokens, cost_usd: cost_usd + (cause === "other" ? unbookedUsd : 0) }] as const;
	});
	const results = byCause.get("result") ?? [];
	const used = new Set(sessions.flatMap((session) => session.used));
	return {
		by_cause: dearestFirst(causes) as BillByCause["by_cause"],
		by_tool: split(results, "name", sumRows),
		by_command: split(results, "command", sumRows),
		by_file: split(results, "file", sumRows),
		by_prefix: split(byCause.get("prefix") ?? [], "name", (own, key) => sumPart(own, key, used)),
	};
}

function split<Cost extends { cost_usd: number }>(
	rows: Row[],
	field: "name" | "command" | "file",
	sum: (rows: Row[], key: string) => Cost,
): Record<string, Cost> {
	const groups = [...groupBy(rows, (row) => row[field])];
	return dearestFirst(groups.flatMap(([key, own]) => (key === null ? [] : [[key, sum(own, key)] as const])));
}

function dearestFirst<Cost extends { cost_usd: number }>(entries: (readonly [string, Cost])[]): Record<string, Cost> {
	return Object.fromEntries(entries.sort(([, a], [, b]) => b.cost_usd - a.cost_usd));
}

function sumRows(rows: Row[]): CallsCost {
	return {
		calls: Math.ceil(total(rows, ({ calls }) => calls) - 1e-6) || 0,
		tokens: Math.round(total(rows, ({ tokens }) => tokens)),
		cost_usd: total(rows, ({ cost_usd }) => cost_usd),
	};
}

function sumPart(rows: Row[], key: string, used: Set<string>): PrefixCost {
	const [kind = "", ...name] = key.split(" ");
	const { calls: threads, ...cost } = sumRows(rows);
	return {
		kind: kind as PrefixCost["kind"],
		name: name.join(" "),
		threads,
		...cost,
		used: canBeUsed(kind) ? used.has(key) : null,
	};
}
