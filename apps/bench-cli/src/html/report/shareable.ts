import type { Corpus } from "@fanmeter/experiment/report";
import { createNames, isPlainName } from "@fanmeter/viewer/share";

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
		design: design && { ...design, workload: plain(design.workload) ?? "your own" },
		runs: runs.map((run) => ({
			...run,
			status: plain(run.status) ?? "failed",
			error: null,
			score_error: run.score_error && "",
			check_output: undefined,
			tool_calls: run.tool_calls?.map((call) => ({ ...call, tool: names.tool(call.tool) })),
		})),
	};
}
