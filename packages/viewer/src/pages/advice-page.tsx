import type { AdviceReport } from "@fanmeter/analysis";
import { ChangeSection } from "../advice/changes.js";
import { PayoffSection } from "../advice/payoff.js";
import { ClassSection, ComparisonSection } from "../advice/spending.js";
import { Headline, Warnings } from "../parts/layout.js";
import { shareableAdvice } from "../share/advice.js";
import { type PageOptions, renderPage } from "./page.js";

export function renderAdvicePage(whole: AdviceReport, { detail, paths }: PageOptions = {}): string {
	const report = detail ? whole : shareableAdvice(whole);
	const children = (
		<>
			<Headline>{report.says.scope}</Headline>
			{report.sessions > 0 && (
				<>
					<ChangeSection report={report} />
					<PayoffSection report={report} />
					<ClassSection report={report} />
				</>
			)}
			<ComparisonSection report={report} />
			<Warnings warnings={report.warnings} />
		</>
	);
	return renderPage({ command: "advise", detail, paths, simulated: [report.simulated], children });
}
