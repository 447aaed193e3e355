import { WORKLOADS } from "@fanmeter/experiment/options";
import type { Corpus } from "@fanmeter/experiment/report";
import { createNamer, createNames, isPlainName } from "@fanmeter/viewer/share";

const PLAIN_FACTS = [
	"fanmeter_version",
	"created_at",
	"driver",
	"codex_version",
	"sim_fault",
	"node",
	"platform",
] as const;

/** A report's findings quote their corpus, so a page to share is built from one that has no private words to quote. */
export function shareableCorpus(corpus: Corpus): Corpus {
	const { provenance = {}, design, runs } = corpus;
	const names = createNames();
	// A task from a commit is named after its message, and their experiment after the repository.
	const nameTask = createNamer("task");
	const plain = (text: string | null | undefined): string | undefined => (text && isPlainName(text) ? text : undefined);
	return {
		...corpus,
		claude_code_version: plain(corpus.claude_code_version),
		provenance: {
			credit: provenance.credit,
			sim_speed: provenance.sim_speed,
			cores: provenance.cores,
			model: provenance.model && names.model(provenance.model),
			...Object.fromEntries(PLAIN_FACTS.map((fact) => [fact, plain(provenance[fact])])),
		},
		design: design && {
			...design,
			workload: WORKLOADS.find((name) => name === design.workload) ?? "your own",
			tasks: design.tasks?.map(nameTask),
		},
		runs: runs.map((run) => ({
			...run,
			task: run.task && nameTask(run.task),
			status: plain(run.status) ?? "failed",
			error: null,
			price_estimates: run.price_estimates && ["a model is priced as its nearest relative"],
			score_error: run.score_error && "",
			score_output: undefined,
			check_output: undefined,
			out_of_bounds: run.out_of_bounds?.slice(0, 1).map(() => "a place that it was not to see"),
			tampering: run.tampering?.map(() => "it passed without meeting the tests"),
			tool_calls: run.tool_calls?.map((call) => ({ ...call, tool: names.tool(call.tool) })),
		})),
	};
}
