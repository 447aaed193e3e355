import { formatCount, formatPercent, plural } from "@fanmeter/metering/figures";
import type { LensReport, LensSelection, NoOpRate } from "@fanmeter/planner";
import type { Block } from "../../output/document.js";
import { paragraph, table } from "../print.js";

const RATE_COLUMNS = [">No-ops", ">No-op rate (95% interval)"];
const NOT_GIVEN = "(not given)";

export function viewSelection({ files, run, skip }: LensSelection): Block[] {
	if (files === 0) return [paragraph("The diff is empty, so it needs no lens.")];
	const rows = run.map(({ name, cost, domains, files: [first, ...others] }) => {
		const gate =
			domains.length > 0
				? `${domains.join(", ")}: ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`
				: "every change";
		return cost === null ? [name, "unknown", "in the log, with no rule to gate it"] : [name, String(cost), gate];
	});
	return [
		paragraph(`This diff of ${plural(files, "file")} needs ${countLenses(run.length)}, cheapest first.`),
		...(rows.length > 0 ? [table(["Lens", ">Cost", "Why"], rows)] : []),
		...(skip.length > 0 ? [paragraph(`Not needed: ${skip.join(", ")}.`)] : []),
	];
}

export function viewLog(report: LensReport): Block[] {
	const { lenses, by_complexity, by_domain } = report;
	if (lenses.length === 0) return [paragraph(headline(report))];
	const candidates = lenses.flatMap(({ name, groups }) =>
		groups
			.filter(({ verdict }) => verdict === "prune-candidate")
			.map((group) => [
				name,
				group.complexity ?? NOT_GIVEN,
				group.domain ?? NOT_GIVEN,
				formatCount(group.dispatches),
				formatPercent(group.hit_rate_upper),
			]),
	);
	return [
		paragraph(headline(report)),
		...(candidates.length > 0
			? [table(["Prune candidate", "Complexity", "Domain", ">Dispatches", ">Hit rate, at most"], candidates)]
			: []),
		table(
			["Lens", ">Dispatches", ...RATE_COLUMNS, "Verdict"],
			lenses.map((lens) => [lens.name, ...rateCells(lens), lens.verdict]),
		),
		table(
			["Complexity", ">Reviews", ...RATE_COLUMNS],
			by_complexity.map((row) => [row.complexity ?? NOT_GIVEN, ...rateCells(row)]),
		),
		table(
			["Domain", ">Reviews", ...RATE_COLUMNS],
			by_domain.map((row) => [row.domain ?? NOT_GIVEN, ...rateCells(row)]),
		),
	];
}

function headline({ records, records_needed, min_dispatches, lenses }: LensReport): string {
	const sample = plural(records, "review");
	const bar = `${min_dispatches} dispatches without a finding in one complexity and domain, or more with a few`;
	if (records_needed > 0) {
		return `Nothing can be pruned on ${sample}: the log needs ${plural(records_needed, "more record")}. A lens then needs ${bar}.`;
	}
	const candidates = lenses.filter(({ verdict }) => verdict === "prune-candidate").length;
	if (candidates === 0) return `Nothing can be pruned on ${sample}. A lens needs ${bar}.`;
	return `On ${sample}, consider dropping ${countLenses(candidates)}, but only for the work shown here.`;
}

function rateCells({ dispatches, no_ops, no_op_rate, low, high }: NoOpRate): string[] {
	return [
		formatCount(dispatches),
		formatCount(no_ops),
		`${formatPercent(no_op_rate)} (${formatPercent(low)} to ${formatPercent(high)})`,
	];
}

function countLenses(count: number): string {
	return count === 1 ? "1 lens" : `${count} lenses`;
}
