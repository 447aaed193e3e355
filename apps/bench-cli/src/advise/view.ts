import {
	type Advice,
	type AdviceReport,
	CLASS_NAMES,
	type Delegation,
	describeComparison,
	describeSaving,
	extremes,
	roughUsd,
} from "@fanmeter/analysis";
import { formatCount, plural, SIMULATED, shorten } from "@fanmeter/metering/figures";
import { commandLine } from "../experiment/command-line.js";
import { left, makeColumns, right } from "../output/columns.js";
import { type Block, printDocument } from "../output/document.js";
import { chooseItem } from "./choose-item.js";

/** What fits one screen, unless `top` asks for more. */
const ROWS = { types: 4, extremes: 1, advice: 4 };
const TYPE_WIDTH = 28;
const ASKED_WIDTH = 50;
const SHORT_ID_LENGTH = 8;

interface View {
	format: "table" | "markdown";
	/** The inputs as the user named them, which a command that opens a session must name again. */
	paths: string[];
	top?: number;
	label?: string;
}

const heading = (text: string): Block => ({ kind: "heading", text });
const paragraph = (...sentences: (string | null)[]): Block => ({
	kind: "prose",
	text: sentences.filter(Boolean).join(" "),
});

export function printAdvice(report: AdviceReport, view: View): void {
	const { says, simulated, sessions } = report;
	const label = view.label ?? (simulated ? SIMULATED : null);
	const findings = [
		...showComparison(report),
		...showDelegating(report, view),
		...showAdvice(report, view),
		...showSpending(report),
		heading("How far to trust it"),
		paragraph(...says.trust),
	];
	const opening = [...(label ? [paragraph(label)] : []), paragraph(says.scope)];
	printDocument(sessions > 0 ? [...opening, ...findings] : opening, view.format);
}

function showComparison({ comparison, says }: AdviceReport): Block[] {
	if (!comparison) return [];
	const columns = makeColumns([""], ["Before", "Now", "Change"]);
	const table: Block = { kind: "table", columns, rows: describeComparison(comparison) };
	return [heading("Against the period before"), paragraph(says.comparison), ...(comparison.parts_usd ? [table] : [])];
}

function showDelegating({ delegating, delegations, says }: AdviceReport, view: View): Block[] {
	const blocks = [heading("Did delegating pay?"), paragraph(says.verdict)];
	if (delegating.overall.saved_low_usd === null) return blocks;
	const types = Object.entries(delegating.by_agent_type);
	const shown = types.slice(0, view.top ?? ROWS.types);
	const rows = shown.map(([type, payoff]) => {
		const { dollars, time } = describeSaving(payoff);
		const { paid, lost, unclear, cannot_say } = payoff;
		return [shorten(type, TYPE_WIDTH), ...[paid, lost, unclear + cannot_say].map(formatCount), dollars, time];
	});
	if (types.length > shown.length) rows.push([`${types.length - shown.length} more: see --top`, "", "", "", "", ""]);
	const columns = [...left("Agent type"), ...right("Paid", "Lost", "Unclear"), ...left("Dollars", "Time")];
	blocks.push({ kind: "table", columns, rows });

	const { best, worst } = extremes(delegations, view.top ?? ROWS.extremes);
	const ids = [...new Set(delegations.map(({ session_id }) => session_id))];
	const describe = (rank: string) => (one: Delegation) => {
		const asked = one.asked.find(Boolean);
		const what = `${nameAgents(one)}${asked ? `, "${shorten(asked, ASKED_WIDTH)}"` : ""}`;
		const lines = [`${rank}: ${what}, ${describeSaving(one).dollars}.`];
		return { lines, command: openSession(one.session_id, ids, view.paths) };
	};
	const items = [...best.map(describe("Best")), ...worst.map(describe("Worst"))];
	if (items.length > 0) blocks.push({ kind: "entries", items });
	return says.break_even ? [...blocks, paragraph(says.break_even)] : blocks;
}

function nameAgents({ agent_types: types }: Delegation): string {
	const names = [...new Set(types)].join(" + ");
	return types.length > 1 ? `${plural(types.length, "subagent")} (${names})` : names;
}

/** What came through a pipe cannot be opened again. */
function openSession(id: string, all: string[], paths: string[]): string | undefined {
	if (paths.includes("-")) return undefined;
	const start = id.slice(0, SHORT_ID_LENGTH);
	const name =
		/^[\da-f]{8}-[\da-f]{4}-4/.test(id) && all.filter((one) => one.startsWith(start)).length === 1 ? start : id;
	return commandLine(["trace", ...paths, name]);
}

function showAdvice({ advice, says }: AdviceReport, { top = ROWS.advice }: View): Block[] {
	const named = new Set(advice.map(({ source }) => source)).size > 1;
	const describe = ({ title, source, saves_usd, basis, message, action }: Advice) => {
		const saving =
			basis === "replay" ? `saves ${roughUsd(saves_usd)}, by replay` : `at most ${roughUsd(saves_usd)}, a ceiling`;
		return { lines: [`${title}${named ? ` (${source})` : ""}: ${saving}.`, message, action] };
	};
	const items = advice.slice(0, top).map(describe);
	const more = advice.length > top ? `--top ${advice.length} shows ${advice.length - top} more.` : null;
	const item = chooseItem(advice);
	const next = item === null ? null : `To test number ${item} on your own tasks, add --experiment DIR.`;
	const list: Block[] = items.length > 0 ? [{ kind: "entries", numbered: true, items }] : [];
	return [heading("What to change"), ...list, paragraph(says.advice, more, next)];
}

function showSpending({ by_class, totals, says }: AdviceReport): Block[] {
	if (totals.cost_usd === 0) return [];
	const parts = Object.entries(by_class)
		.filter(([, usd]) => Math.abs(usd) >= totals.cost_usd / 1000)
		.sort(([, a], [, b]) => b - a)
		.map(([name, usd]) => `${roughUsd(usd)} on ${CLASS_NAMES[name as keyof typeof by_class]}`);
	return [heading("Where the dollars went"), paragraph(`${parts.join(", ")}.`, says.rebuilds)];
}
