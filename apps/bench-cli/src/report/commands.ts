import type { Command } from "commander";
import { addExamples, addFormatOptions } from "../cli/options.js";
import { addGateOption } from "./gate-option.js";

export function addReportCommands(program: Command): void {
	const command = program
		.command("report")
		.description("work out an experiment's scores, ratios, controls and findings from its runs")
		.argument("<corpus>", "a corpus.json, or the folder that holds it");
	addGateOption(addFormatOptions(command, ["table", "json", "markdown", "summary", "csv", "html"]))
		.option("--runs", "with --format csv, one row for each run")
		.option(
			"--detail",
			"with --format html, add replies and error text, which are left out so the page is safe to share",
		)
		.action(async (path: string, flags) => (await import("./report.js")).report(path, flags));
	addExamples(
		command,
		"fanmeter report apps/bench-cli/examples/published-corpus.json",
		"fanmeter report results --format summary --fail-if 'score.high<0'",
		"fanmeter report results --format html > report.html",
		"fanmeter report results --fail-if 'cost.low>1.1' --fail-if 'fanout:wall>2'",
	);
}
