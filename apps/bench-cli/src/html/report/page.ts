import type { Corpus, Gate } from "@fanmeter/experiment/report";
import { buildReport, isFailure, listArms, type Report, runName } from "@fanmeter/experiment/report";
import { type Child, h } from "hastscript";
import { isScored } from "../../report/score-tables.js";
import { controlTable, describeGate, provenanceFacts, ratioComparisons } from "../../report/tables.js";
import { seriesColour } from "../chart.js";
import { type PageOptions, renderPage } from "../page.js";
import { codedList, facts, folded, headline, note, section, table } from "../parts.js";
import { withoutPaths } from "../privacy.js";
import { crossoverSection } from "./crossover.js";
import { dollarSection } from "./dollars.js";
import { ratioSection } from "./ratios.js";
import { runSection } from "./runs.js";
import { scoreSection, taskSection, tradeOffSection } from "./scores.js";

const TONES = { passed: "good", failed: "bad", "not-recorded": undefined };

export function renderReportPage(whole: Corpus, { gates, detail }: PageOptions & { gates?: Gate[] }): string {
	// The report is built from what may be shown, so no finding can quote an error's paths.
	const corpus = detail
		? whole
		: { ...whole, runs: whole.runs.map((run) => ({ ...run, error: null, score_error: run.score_error && "" })) };
	const built = buildReport(corpus, gates);
	const findings = built.findings.map((finding) => ({ ...finding, message: withoutPaths(finding.message) }));
	const report = detail ? built : { ...built, findings };
	const arms = listArms(corpus).map(({ name }) => name);
	const armColour = (arm: string): string => seriesColour(arms.indexOf(arm));
	const { crossover, controls } = report;
	return renderPage({
		command: "report",
		detail,
		simulated: [report.simulated],
		header: verdict(report),
		sections: [
			...(isScored(report) ? [scoreSection(report), taskSection(report), tradeOffSection(report, armColour)] : []),
			ratioComparisons(report).length === 0
				? null
				: crossover
					? crossoverSection(crossover, report)
					: ratioSection(report, armColour),
			corpus.runs.some(({ wall }) => wall !== null) ? runSection(corpus, armColour) : null,
			dollarSection(corpus, report),
			findingSection(report),
			section(
				"Controls",
				table(controlTable(controls), (row, column) =>
					column === 1 ? TONES[controls[row]?.status ?? "not-recorded"] : undefined,
				),
			),
			detail ? replySection(corpus) : null,
			provenanceSection(corpus),
		],
	});
}

function verdict({ findings, summary }: Report): Child[] {
	const [first = "", ...others] = summary;
	const [opening = "", ...remainder] = first.split(/(?<=\)\.) /);
	return [
		...findings.filter(isFailure).map(({ message }) => h("p.callout.bad", message)),
		headline(opening),
		...[...remainder, ...others].map((text) => h("p", text)),
	];
}

function findingSection({ findings, notes, gates }: Report): Child {
	const items = [
		...findings.filter((finding) => !isFailure(finding)),
		...gates.map((gate) => ({ code: "gate", message: describeGate(gate) })),
		...notes.map((message) => ({ code: "note", message })),
	];
	return items.length === 0 ? null : section("Findings", codedList(items));
}

function replySection({ runs }: Corpus): Child {
	const replies = runs.flatMap((run) => {
		const text = [run.error, run.score_error, run.reply, run.score_output].filter(Boolean).join("\n\n");
		return text ? [folded(runName(run), h("pre", text))] : [];
	});
	return replies.length === 0 ? null : section("Replies and errors", ...replies);
}

function provenanceSection(corpus: Corpus): Child {
	const entries = provenanceFacts(corpus).map(([name, value]): [string, string] => [name, withoutPaths(value)]);
	return section(
		"Provenance",
		...entries.filter(([name]) => name === "Source").map(([, credit]) => note(credit)),
		facts(entries.filter(([name]) => name !== "Source")),
	);
}
