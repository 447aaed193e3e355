import { groupBy } from "@fanmeter/events";
import { formatCount } from "@fanmeter/metering/figures";
import { total } from "../advice/sums.js";
import type { CallsCost, Cause, CauseRow, PrefixCost } from "./types.js";
import { CAUSE_LABELS, describePart } from "./words.js";

const MOST_PARTS = 12;
const MOST_SESSIONS = 8;

/** What is left of a cause when its named parts are taken out. */
const UNNAMED: Partial<Record<Cause, string>> = { reply: "text and calls", result: "with no file or command" };

/** A bill, or a part of it: a cause, a tool, a command or a file. */
export interface BillPart extends CallsCost {
	/** What leads to it from the part above. Null for what stands for several parts, or for none. */
	key: string | null;
	label: string;
	is_file: boolean;
	/** Dearest first, and they add up to it. The cheapest are joined into one. */
	parts: BillPart[];
	/** The dearest few of the `session_count` that have a share in it. */
	sessions: { id: string; cost_usd: number }[];
	session_count: number;
}

const pathOf = ({ cause, name, command, file }: CauseRow): string[] =>
	[cause, name, command, file].filter((key) => key !== null);

/** The bill as a tree, from each cause down to the files and commands. */
export function growBill(rows: CauseRow[]): BillPart {
	const placed = rows.filter(({ cost_usd }) => cost_usd !== 0).map((row) => ({ row, path: pathOf(row) }));
	return { ...sumPart(placed, null, "All"), parts: splitPart(placed, 0) };
}

interface PlacedRow {
	row: CauseRow;
	path: string[];
}

function splitPart(rows: PlacedRow[], depth: number): BillPart[] {
	const groups = Array.from(
		groupBy(rows, ({ path }) => path[depth] ?? null),
		([key, own]) => ({ key, own, usd: total(own, ({ row }) => row.cost_usd) }),
	).sort((a, b) => b.usd - a.usd);
	if (groups.every(({ key }) => key === null || (key === "unknown" && depth === 1))) return [];
	const named = groups.length > MOST_PARTS ? groups.slice(0, MOST_PARTS - 1) : groups;
	const parts = named.map(({ key, own }) => {
		const { row } = own[0] as PlacedRow;
		const is_file = depth > 1 && key !== null && key === row.file;
		return {
			...sumPart(own, key, labelPart(row.cause, key, depth)),
			is_file,
			parts: key === null ? [] : splitPart(own, depth + 1),
		};
	});
	const others = groups.slice(named.length);
	if (others.length === 0) return parts;
	return [
		...parts,
		sumPart(
			others.flatMap(({ own }) => own),
			null,
			`${formatCount(others.length)} others`,
		),
	];
}

function labelPart(cause: Cause, key: string | null, depth: number): string {
	if (depth === 0) return CAUSE_LABELS[cause];
	if (key === null) return UNNAMED[cause] ?? "the rest";
	if (cause !== "prefix") return key;
	const [kind, ...name] = key.split(" ");
	return describePart({ kind: kind as PrefixCost["kind"], name: name.join(" ") });
}

function sumPart(rows: PlacedRow[], key: string | null, label: string): BillPart {
	const bySession = new Map<string, number>();
	for (const { row } of rows) bySession.set(row.session_id, (bySession.get(row.session_id) ?? 0) + row.cost_usd);
	const sessions = Array.from(bySession, ([id, cost_usd]) => ({ id, cost_usd })).sort(
		(a, b) => b.cost_usd - a.cost_usd,
	);
	return {
		key,
		label,
		is_file: false,
		calls: total(rows, ({ row }) => row.calls),
		tokens: total(rows, ({ row }) => row.tokens),
		cost_usd: total(sessions, ({ cost_usd }) => cost_usd),
		parts: [],
		sessions: sessions.slice(0, MOST_SESSIONS),
		session_count: sessions.length,
	};
}
