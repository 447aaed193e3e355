import { isStandIn } from "@fanmeter/events";
import { listReads } from "../../causes/reads.js";
import { USUAL_BYTES_PER_TOKEN } from "../../causes/token-size.js";
import type { Thread } from "../replay/threads.js";
import { total } from "../sums.js";
import { SMALLEST_STRETCH_TOKENS } from "./stretches.js";

/** One subagent that read, and changed no file. `read_again` is the part of its `files` that its parent then read too. */
export interface SubagentSample {
	model: string;
	floor_read: number;
	brief: number;
	work: number;
	report: number;
	files: number;
	read_again: number;
}

/** What stood above the prefix after a compaction, and the files read before it that were then read again. */
export interface CompactionSample {
	kept: number;
	read_again: number;
	requests: number;
}

export function sampleSubagent({ agent, steps, spans, floor, peak, spawnedBy }: Thread): SubagentSample | null {
	const [first, last] = [steps[0], steps.at(-1)];
	if (!first || !last || !spawnedBy?.parent || agent.forked || isStandIn(first.record.request_id)) return null;
	if (peak - floor < SMALLEST_STRETCH_TOKENS || spans.some(({ action }) => action?.kind === "edit")) return null;
	const { parent, index, children, readTokens, rereads } = spawnedBy;
	const call = parent.steps[index + 1]?.results.find(({ id }) => id === agent.spawn?.tool_call_id);
	const tokensOf = (bytes = 0): number => Math.round(bytes / USUAL_BYTES_PER_TOKEN);
	return {
		model: first.record.model,
		floor_read: Math.min(floor, first.record.usage.cache_read_tokens),
		brief: tokensOf(call?.input_bytes),
		work: peak - floor,
		// An output that was not logged shows in the result, and a background agent's result is only a receipt.
		report: Math.max(last.record.usage.output_tokens, tokensOf(call?.result_bytes ?? 0)),
		files: readTokens / children.length,
		read_again: total(rereads, ({ tokens }) => tokens) / children.length,
	};
}

export function sampleCompactions({ steps, spans, floor }: Thread): CompactionSample[] {
	const samples: CompactionSample[] = [];
	const reads = listReads(spans);
	let [before, since] = [new Set<string>(), new Set<string>()];
	let sample: CompactionSample | undefined;
	let at = 0;
	steps.forEach(({ compacted, restarts, prompt, results }, index) => {
		if (restarts) {
			[before, since] = [since, new Set()];
			sample = compacted && index > 0 ? { kept: Math.max(0, prompt - floor), read_again: 0, requests: 0 } : undefined;
			if (sample) samples.push(sample);
		}
		for (let read = reads[at]; read && read.span.first <= index; read = reads[++at]) {
			if (sample && before.has(read.file) && !since.has(read.file)) {
				sample.read_again += read.tokens;
				sample.requests += 1 / (results.length * (read.span.action?.files.length ?? 1) || 1);
			}
			since.add(read.file);
		}
	});
	return samples;
}
