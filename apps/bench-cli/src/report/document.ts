import type { Corpus, RatioComparison, Report } from "@fanmeter/experiment/report";
import { describeCost, isFailure } from "@fanmeter/experiment/report";
import type { Block } from "../output/document.js";
import { armTable, differenceTable, isScored, scoreComparisons, scoreMethod, taskTable } from "./score-tables.js";
import {
	comparisonTable,
	controlTable,
	costGapTable,
	describeGate,
	provenanceFacts,
	ratioComparisons,
	ratioMethod,
	repricedTable,
	sizeTable,
	subjectName,
} from "./tables.js";

const paragraph = (text: string): Block => ({ kind: "paragraph", text });
const section = (title: string, ...blocks: Block[]): Block[] => [{ kind: "heading", text: title }, ...blocks];
const listSection = (title: string, items: string[]): Block[] =>
	items.length === 0 ? [] : section(title, { kind: "list", items });

/** The report for a terminal or for Markdown. */
export function reportDocument(report: Report, corpus: Corpus): Block[] {
	const { findings } = report;
	const ratios = ratioComparisons(report);
	const scored = isScored(report);
	const label = report.simulated ? " (simulated)" : "";
	const facts = provenanceFacts(corpus).map(([name, value]) => `${name}: ${value}`);
	return [
		...findings.filter(isFailure).map(({ code, message }) => paragraph(`FAILED (${code}). ${message}`)),
		...report.summary.map((sentence) => paragraph(report.simulated ? `Simulated: ${sentence}` : sentence)),
		...findings.flatMap(({ output }) =>
			output ? section("What the scorer printed", { kind: "preformatted", text: output }) : [],
		),
		...(scored ? section(`Scores${label}`, ...scoreBlocks(report)) : []),
		...(report.tasks.length > 0 ? section(`By task${label}`, taskTable(report, report.tasks)) : []),
		...(ratios.length === 0 ? [] : section(`Ratios${label}`, ...ratioBlocks(ratios, report))),
		// Where there are scores, the question is seldom the cache. The page and the JSON still explain the dollars.
		...(scored ? [] : report.cost_mechanism).flatMap((one) =>
			section(
				`Dollars: ${subjectName(one)}${label}`,
				paragraph(describeCost(one)),
				costGapTable(one),
				repricedTable(one),
			),
		),
		...section("Controls", controlTable(report.controls)),
		...listSection("Gates", report.gates.map(describeGate)),
		...listSection(
			"Findings",
			findings.filter((one) => !isFailure(one)).map(({ code, message }) => `${code}: ${message}`),
		),
		...listSection("Notes", report.notes),
		paragraph(facts.join(" · ")),
	];
}

function scoreBlocks(report: Report): Block[] {
	const comparisons = scoreComparisons(report);
	return [
		armTable(report),
		...(comparisons.length > 0 ? [differenceTable(comparisons), paragraph(scoreMethod(comparisons))] : []),
	];
}

function ratioBlocks(comparisons: RatioComparison[], { crossover }: Report): Block[] {
	if (crossover) return [sizeTable(comparisons, crossover)];
	return [comparisonTable(comparisons), paragraph(ratioMethod(comparisons))];
}
