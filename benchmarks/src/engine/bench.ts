import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { Sample } from "./workload.js";

const ROUNDS = 9;
/** A slow case gets no more rounds once it has taken this long. */
const MS_PER_CASE = 7000;
const LABELS = {
	bare: "Bare `doStream` loop",
	fanmeter: "fanmeter",
	"ai-sdk": "AI SDK `ToolLoopAgent`",
	"openai-agents": "`@openai/agents`",
	"ai-sdk:alone": "AI SDK, children with no parent",
	"openai-agents:alone": "`@openai/agents`, children with no parent",
};
type Name = keyof typeof LABELS;

// Compiled first, so that no sample's memory includes a TypeScript loader.
const outdir = join(import.meta.dirname, "../../node_modules/.cache/engine");
const entryPoints = ["sample.ts", "workload.ts", "contenders/*.ts"].map((file) => join(import.meta.dirname, file));
buildSync({ entryPoints, outdir, format: "esm" });

/** The median of each figure. Rounds take the cases in turn, so that a slow spell falls on all of them. */
function measure(cases: [name: Name, children: number, chunks: number][]): Sample[] {
	const takeSample = (args: (string | number)[]): Sample =>
		JSON.parse(execFileSync(process.execPath, [join(outdir, "sample.js"), ...args.map(String)], { encoding: "utf8" }));
	const taken = cases.map((args) => ({ args, samples: [] as Sample[], ms: 0 }));
	for (let round = 0; round < ROUNDS; round++) {
		for (const each of taken.filter(({ ms }) => ms < MS_PER_CASE)) {
			const start = performance.now();
			each.samples.push(takeSample(each.args));
			each.ms += performance.now() - start;
		}
	}
	return taken.map(({ samples }) => {
		const median = (key: keyof Sample): number =>
			samples.map((sample) => sample[key]).sort((a, b) => a - b)[(samples.length - 1) >> 1] as number;
		return {
			cpuMsPerChild: median("cpuMsPerChild"),
			wallMsPerChild: median("wallMsPerChild"),
			peakMb: median("peakMb"),
		};
	});
}

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
const judged = (ratio: number, isMet: boolean): string => `${ratio.toFixed(1)}x, ${isMet ? "met" : "missed"}`;

function compare(chunks: number): void {
	const names = Object.keys(LABELS) as Name[];
	const samples = measure(names.map((name) => [name, 1000, chunks]));
	const ours = samples[names.indexOf("fanmeter")] as Sample;
	row(
		`1,000 children, ${chunks} ${chunks === 1 ? "chunk" : "chunks"} a reply`,
		"CPU per child",
		"Peak memory",
		"Target",
	);
	row("---", "---:", "---:", "---");
	for (const [index, name] of names.entries()) {
		const { cpuMsPerChild, peakMb } = samples[index] as Sample;
		const ratio = cpuMsPerChild / ours.cpuMsPerChild;
		const targets: Partial<Record<Name, string>> = {
			bare: `fanmeter at most 3x this: ${judged(1 / ratio, 1 / ratio <= 3)}`,
			fanmeter: `under 150 MB: ${peakMb < 150 ? "met" : "missed"}`,
		};
		const asPeer = name.endsWith(":alone")
			? `none; ${ratio.toFixed(1)}x fanmeter`
			: `at least 10x fanmeter: ${judged(ratio, ratio >= 10)}`;
		const target = targets[name] ?? asPeer;
		row(LABELS[name], `${cpuMsPerChild.toFixed(3)} ms`, `${peakMb.toFixed(0)} MB`, target);
	}
	console.log();
}

function scale(): void {
	const [small, large] = measure([
		["fanmeter", 1000, 20],
		["fanmeter", 10_000, 20],
	]) as [Sample, Sample];
	const ratio = large.wallMsPerChild / small.wallMsPerChild;
	row("fanmeter, 20 chunks a reply", "Time per child", "Peak memory", "Target");
	row("---", "---:", "---:", "---");
	row("1,000 children", `${small.wallMsPerChild.toFixed(3)} ms`, `${small.peakMb.toFixed(0)} MB`, "");
	const target = `at most 1.5x the time at 1,000: ${judged(ratio, ratio <= 1.5)}`;
	row("10,000 children", `${large.wallMsPerChild.toFixed(3)} ms`, `${large.peakMb.toFixed(0)} MB`, target);
}

compare(20);
compare(1);
scale();
