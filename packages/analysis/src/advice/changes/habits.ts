import { groupBy } from "@fanmeter/events";
import { median } from "@fanmeter/stats";
import { share, total } from "../sums.js";
import { FEWEST_CASES } from "./evidence.js";
import type { PackedThread } from "./packed.js";
import type { CompactionSample, SubagentSample } from "./samples.js";
import type { Habits } from "./types.js";

const DEFAULT_SUBAGENT: Habits["subagent"] = {
	own: 0,
	model: null,
	floor: 15_000,
	floorRead: 0,
	brief: 300,
	reportShare: 0.15,
	largestReport: 2500,
	readAgain: 0.3,
};
const DEFAULT_COMPACTION: Habits["compaction"] = {
	own: 0,
	summary: 5000,
	kept: 10_000,
	readAgain: 10_000,
	requests: 5,
};

export function measureHabits(threads: PackedThread[]): Habits {
	return { subagent: measureSubagents(threads), compaction: measureCompactions(threads) };
}

function measureSubagents(threads: PackedThread[]): Habits["subagent"] {
	const all = threads.flatMap(({ sample, floor, requests }) => (sample && requests ? { floor, ...sample } : []));
	const samples = [...groupBy(all, ({ model }) => model).values()].sort((a, b) => workOf(b) - workOf(a))[0];
	if (!samples || samples.length < FEWEST_CASES) return DEFAULT_SUBAGENT;
	const sum = (key: Exclude<keyof SubagentSample, "model">): number => total(samples, (sample) => sample[key]);
	const cases = samples.filter(({ files }) => files > 0).length;
	const measured = share(sum("read_again"), sum("files")) ?? 0;
	// A few subagents may have been trusted by luck, so the default counts as some cases more.
	const tempered = (cases * measured + FEWEST_CASES * DEFAULT_SUBAGENT.readAgain) / (cases + FEWEST_CASES);
	return {
		own: samples.length,
		model: samples[0].model,
		floor: median(samples.map(({ floor }) => floor)),
		floorRead: sum("floor_read") / samples.length,
		brief: sum("brief") / samples.length || DEFAULT_SUBAGENT.brief,
		reportShare: sum("report") / sum("work"),
		largestReport: samples.reduce((most, { report }) => Math.max(most, report), 0),
		readAgain: Math.max(measured, tempered),
	};
}

function workOf(samples: SubagentSample[]): number {
	return total(samples, ({ work }) => work);
}

function measureCompactions(threads: PackedThread[]): Habits["compaction"] {
	const samples = threads.flatMap(({ compactions }) => compactions);
	if (samples.length < FEWEST_CASES) return DEFAULT_COMPACTION;
	const mean = (key: keyof CompactionSample): number => total(samples, (sample) => sample[key]) / samples.length;
	const kept = mean("kept");
	// The rest of what is kept is files and messages that the client puts back, which the model does not write.
	const summary = Math.min(kept, DEFAULT_COMPACTION.summary);
	return { own: samples.length, summary, kept, readAgain: mean("read_again"), requests: mean("requests") };
}
