import { type AdviceReport, describeUnused, growBill } from "@fanmeter/analysis";
import { ChangeSection } from "../advice/changes.js";
import { ComparisonSection } from "../advice/comparison.js";
import { PayoffSection } from "../advice/payoff.js";
import { listReportRows } from "../advice/report-bill.js";
import { TeamSection } from "../advice/team.js";
import { BillSection } from "../bill/history-bill.js";
import { ResultSection } from "../history/cause-splits.js";
import { Headline, Warnings } from "../parts/layout.js";
import { shareableAdvice } from "../share/advice.js";
import { shareableCauses } from "../share/causes.js";
import { createNames } from "../share/names.js";
import { type PageOptions, renderPage } from "./page.js";

interface AdvicePageOptions extends PageOptions {
	/** For each piece of advice, the command that applies it. They are shown as they are. */
	commands?: (string | null)[];
}

export function renderAdvicePage(whole: AdviceReport, { detail, paths, commands }: AdvicePageOptions = {}): string {
	const report = detail ? whole : shareableAdvice(whole);
	const rows = listReportRows(whole);
	const bill = growBill(detail ? rows : shareableCauses(rows, createNames()));
	const children = (
		<>
			<Headline>{report.says.scope}</Headline>
			{report.sessions > 0 && (
				<>
					<ChangeSection report={report} commands={commands} />
					<TeamSection report={report} />
					<BillSection bill={bill} simulated={report.simulated} notes={[describeUnused(whole), report.says.rebuilds]} />
					<PayoffSection report={report} />
					{Object.keys(report.by_command).length > 0 && (
						<ResultSection split="command" costs={report.by_command} billUsd={report.totals.cost_usd} />
					)}
				</>
			)}
			<ComparisonSection report={report} />
			<Warnings warnings={report.warnings} />
		</>
	);
	return renderPage({ command: "advise", detail, paths, simulated: [report.simulated], children });
}
