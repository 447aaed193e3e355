import type { AdviceReport } from "@fanmeter/analysis";
import { HIDDEN_PATH, renderAdvicePage } from "@fanmeter/viewer/pages";
import { quoteWord } from "../experiment/command-line.js";
import { listApplyCommands } from "./apply-commands.js";
import type { AdviseFlags } from "./flags.js";
import { retypeSelection } from "./read-advice.js";

export function renderPage(report: AdviceReport, paths: string[], flags: AdviseFlags): string {
	const { detail, example, source } = flags;
	const { since, until } = report.comparison?.after ?? flags;
	// Only a page with detail may name a path, a person or a project.
	const isNameless = report.advice.every(({ user }) => user === null) && !("project" in flags);
	const hidden = isNameless
		? retypeSelection(
				paths.slice(0, 1).map(() => HIDDEN_PATH),
				{ example, source, since, until },
			)
		: null;
	const selection = detail ? retypeSelection(paths, { ...flags, since, until }) : hidden;
	return renderAdvicePage(report, {
		detail,
		paths: paths.map(quoteWord),
		commands: listApplyCommands(report.advice, selection),
	});
}
