import {
	type AdviceReport,
	describeComparison,
	describeUnused,
	listCauses,
	roughPercent,
	roughUsd,
} from "@fanmeter/analysis";
import { SIMULATED } from "@fanmeter/metering/figures";
import { makeColumns } from "../output/columns.js";
import { type Block, printDocument } from "../output/document.js";
import { heading, paragraph, type View } from "./blocks.js";
import { retypeSelection, type Selection } from "./read-advice.js";
import { showChanges } from "./view-changes.js";
import { showDelegating } from "./view-delegating.js";
import { showTeam } from "./view-team.js";

/** The default screen fits 40 lines, so it has only the largest. */
const CAUSES_SHOWN = 3;
const APPLIED_SHOWN = 1;

interface Screen extends Selection {
	format: "table" | "markdown";
	paths: string[];
	label?: string;
}

export function printAdvice(report: AdviceReport, screen: Screen): void {
	const { says, simulated, sessions, people, target } = report;
	const { paths, top, full = false } = screen;
	const view: View = { paths, top, selection: retypeSelection(paths, screen), detailed: full || top !== undefined };
	// A comparison moves the period, which another command would not know.
	if (report.comparison) view.selection = retypeSelection(paths, { ...screen, ...report.comparison.after });
	const label = screen.label ?? (simulated ? SIMULATED : null);
	const findings = [
		...showComparison(report),
		...(target && !view.detailed ? [] : [...showDelegating(report, view), ...showCauses(report, view)]),
		...showApplied(report, view),
		...(people.length > 1 ? showTeam(report, view) : showChanges(report, view)),
		...(view.detailed
			? [heading("How far to trust it"), paragraph(...says.trust)]
			: [
					paragraph(
						"No replay can know whether the work would be as good. --full shows more, and how far to trust it.",
					),
				]),
	];
	printDocument([paragraph(label, says.scope), ...(sessions > 0 ? findings : [])], screen.format);
}

function showComparison({ comparison, says }: AdviceReport): Block[] {
	if (!comparison) return [];
	const columns = makeColumns([""], ["Before", "Now", "Change"]);
	const table: Block = { kind: "table", columns, rows: describeComparison(comparison) };
	return [heading("Against the period before"), paragraph(says.comparison), ...(comparison.parts_usd ? [table] : [])];
}

function showCauses(report: AdviceReport, { detailed }: View): Block[] {
	const causes = listCauses(report).slice(0, detailed ? undefined : CAUSES_SHOWN);
	if (causes.length === 0) return [];
	const items = causes.map(({ label, cost_usd, share, detail }) => ({
		lines: [`${label}, ${roughUsd(cost_usd)} (${roughPercent(share)}): ${detail}`],
	}));
	const more = detailed ? [paragraph(describeUnused(report), report.says.rebuilds)] : [];
	return [heading("Where the money went"), { kind: "entries", items }, ...more];
}

function showApplied({ applied }: AdviceReport, { detailed }: View): Block[] {
	if (applied.length === 0) return [];
	const worries = applied.filter(
		({ harm, mechanism, realised_usd }) => harm?.length || mechanism?.moved === false || (realised_usd ?? 0) < 0,
	);
	const shown = detailed ? applied : (worries.length > 0 ? worries : applied).slice(-APPLIED_SHOWN);
	const more = applied.length > shown.length ? ` (${shown.length} of ${applied.length}: see --full)` : "";
	return [heading(`Did it work?${more}`), { kind: "entries", items: shown.map(({ says }) => ({ lines: [says] })) }];
}
