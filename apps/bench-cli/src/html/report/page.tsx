import type { Corpus, Gate } from "@fanmeter/experiment/report";
import { buildReport, isFailure, listArms, type Report, runName } from "@fanmeter/experiment/report";
import {
	Excerpt,
	Fold,
	Headline,
	type PageOptions,
	Pairs,
	renderPage,
	Section,
	seriesColour,
	Warnings,
} from "@fanmeter/viewer/pages";
import type { ReactNode } from "react";
import { isScored } from "../../report/score-tables.js";
import { controlTable, describeGate, provenanceFacts, ratioComparisons } from "../../report/tables.js";
import { crossoverSection } from "./crossover.js";
import { dollarSection } from "./dollars.js";
import { ratioSection } from "./ratios.js";
import { runSection } from "./runs.js";
import { scoreSection, taskSection, tradeOffSection } from "./scores.js";
import { shareableCorpus } from "./shareable.js";
import { ReportTable } from "./table.js";

const TONES = { passed: "good", failed: "bad", "not-recorded": undefined };

export function renderReportPage(whole: Corpus, { gates, detail }: PageOptions & { gates?: Gate[] }): string {
	const corpus = detail ? whole : shareableCorpus(whole);
	const report = buildReport(corpus, gates);
	const arms = listArms(corpus).map(({ name }) => name);
	const armColour = (arm: string): string => seriesColour(arms.indexOf(arm));
	const { crossover, controls } = report;
	const controlTone = (row: number, column: number): string | undefined =>
		column === 1 ? TONES[controls[row]?.status ?? "not-recorded"] : undefined;
	const children = (
		<>
			{verdict(report)}
			{isScored(report) && (
				<>
					{scoreSection(report)}
					{taskSection(report)}
					{tradeOffSection(report, armColour)}
				</>
			)}
			{ratioComparisons(report).length > 0 &&
				(crossover ? crossoverSection(crossover, report) : ratioSection(report, armColour))}
			{corpus.runs.some(({ wall }) => wall !== null) && runSection(corpus, armColour)}
			{dollarSection(corpus, report)}
			{findingSection(report)}
			<Section title="Controls">
				<ReportTable of={controlTable(controls)} tone={controlTone} />
			</Section>
			{detail && replySection(corpus)}
			{provenanceSection(corpus)}
		</>
	);
	return renderPage({ command: "report", detail, simulated: [report.simulated], children });
}

function verdict({ findings, summary }: Report): ReactNode {
	const [first = "", ...others] = summary;
	const [opening = "", ...remainder] = first.split(/(?<=\)\.) /);
	return (
		<>
			{findings.filter(isFailure).map(({ message }) => (
				<p key={message} className="callout bad">
					{message}
				</p>
			))}
			<Headline>{opening}</Headline>
			{[...remainder, ...others].map((text) => (
				<p key={text} className="lead">
					{text}
				</p>
			))}
		</>
	);
}

function findingSection({ findings, notes, gates }: Report): ReactNode {
	const items = [
		...findings.filter((finding) => !isFailure(finding)),
		...gates.map((gate) => ({ code: "gate", message: describeGate(gate) })),
		...notes.map((message) => ({ code: "note", message })),
	];
	return <Warnings title="Findings" warnings={items} />;
}

function replySection({ runs }: Corpus): ReactNode {
	const replies = runs.flatMap((run) => {
		const text = [run.error, run.score_error, run.reply, run.score_output].filter(Boolean).join("\n\n");
		return text ? (
			<Fold key={runName(run)} summary={runName(run)}>
				{() => <Excerpt text={text} />}
			</Fold>
		) : (
			[]
		);
	});
	return replies.length > 0 && <Section title="Replies and errors">{replies}</Section>;
}

function provenanceSection(corpus: Corpus): ReactNode {
	const pairs = provenanceFacts(corpus).flatMap(([name, value]) => (name === "Source" ? [] : { name, value }));
	return (
		<Section title="Provenance" note={corpus.provenance?.credit}>
			<Pairs pairs={pairs} />
		</Section>
	);
}
