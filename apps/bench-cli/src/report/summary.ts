import { describeHarm, isFailure, type Report } from "@fanmeter/experiment/report";
import { plural, SIMULATED } from "@fanmeter/metering/figures";
import type { Block } from "../output/document.js";
import { armTable, isScored, taskTable } from "./score-tables.js";
import { describeGate } from "./tables.js";

const MOST_TASKS = 10;

const paragraph = (text: string): Block => ({ kind: "paragraph", text });

/** Short enough for a pull request. It quotes no error, reply or path, since it is posted where others read it. */
export function summaryDocument(report: Report): Block[] {
	const { gates, controls, findings } = report;
	const broken = controls.filter(({ status }) => status === "failed");
	const outcome = findings.some(isFailure) ? "failed" : gates.length > 0 ? "passed" : "results";
	const warnings = findings.filter(({ code }) => /^(too-few-|uniform-|results-)/.test(code));
	return [
		{ kind: "heading", text: `fanmeter: ${outcome}` },
		...(report.simulated ? [paragraph(SIMULATED)] : []),
		...(report.finished ? [] : [paragraph("The experiment did not finish, so these figures cover only a part of it.")]),
		...broken.map(({ control, failed, checked }) =>
			paragraph(`The ${control} control failed in ${failed} of ${checked} checks, so ${describeHarm(control)}.`),
		),
		...report.summary.map(paragraph),
		...(isScored(report) ? [armTable(report), ...changedTasks(report)] : []),
		...(gates.length > 0 ? [{ kind: "list" as const, items: gates.map((gate) => `Gate ${describeGate(gate)}`) }] : []),
		...warnings.map(({ message }) => paragraph(message)),
	];
}

/** The tasks on which the arms differ, with the worst losses against the baseline first. */
function changedTasks(report: Report): Block[] {
	const changed = report.tasks
		.map((task) => {
			const scores = Object.values(task.arms).map(({ score }) => score);
			const baseline = scores.pop() ?? null;
			const changes = scores.map((score) => (score ?? 0) - (baseline ?? 0));
			return { task, differs: scores.some((score) => score !== baseline), worst: Math.min(...changes) };
		})
		.filter(({ differs }) => differs)
		.sort((a, b) => a.worst - b.worst);
	if (changed.length === 0) return [];
	const cut = changed.length > MOST_TASKS ? `, of which these are the first ${MOST_TASKS}` : "";
	return [
		paragraph(`The arms differ on ${changed.length} of ${plural(report.tasks.length, "task")}${cut}:`),
		taskTable(
			report,
			changed.slice(0, MOST_TASKS).map(({ task }) => task),
		),
	];
}
