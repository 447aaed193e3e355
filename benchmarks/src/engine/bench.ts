import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { countDefinition } from "./definition.js";
import type { Sample } from "./workload.js";

const ROUNDS = 9;
/** A slow case gets no more rounds once it has used this much CPU, so a busy machine takes as many as an idle one. */
const CPU_MS_PER_CASE = 5000;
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
		for (const each of taken.filter(({ ms }) => ms < CPU_MS_PER_CASE)) {
			const sample = takeSample(each.args);
			each.samples.push(sample);
			each.ms += sample.cpuMsPerChild * each.args[1];
		}
	}
	return taken.map(({ samples }) => {
		const median = (key: keyof Sample): number =>
			samples.map((sample) => sample[key]).sort((a, b) => a - b)[(samples.length - 1) >> 1] as number;
		return { cpuMsPerChild: median("cpuMsPerChild"), peakMb: median("peakMb") };
	});
}

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

function compare(chunks: number): void {
	const names = Object.keys(LABELS) as Name[];
	const samples = measure(names.map((name) => [name, 1000, chunks]));
	const bare = samples[names.indexOf("bare")] as Sample;
	const title = `1,000 children, ${chunks} ${chunks === 1 ? "chunk" : "chunks"} a reply`;
	row(title, "CPU per child", "Against the bare loop", "Peak memory");
	row("---", "---:", "---:", "---:");
	for (const [index, name] of names.entries()) {
		const { cpuMsPerChild, peakMb } = samples[index] as Sample;
		const ratio = cpuMsPerChild / bare.cpuMsPerChild;
		row(LABELS[name], `${cpuMsPerChild.toFixed(3)} ms`, `${ratio.toFixed(1)}x`, `${peakMb.toFixed(0)} MB`);
	}
	console.log();
}

function scale(): void {
	const widths = [1000, 10_000];
	const samples = measure(widths.map((children) => ["fanmeter", children, 20]));
	row("fanmeter, 20 chunks a reply", "CPU per child", "Peak memory");
	row("---", "---:", "---:");
	for (const [index, children] of widths.entries()) {
		const { cpuMsPerChild, peakMb } = samples[index] as Sample;
		row(`${children.toLocaleString("en")} children`, `${cpuMsPerChild.toFixed(3)} ms`, `${peakMb.toFixed(0)} MB`);
	}
	console.log();
}

async function weighDefinition(): Promise<void> {
	row("`delegate_task`, as JSON", "Bytes", "Tokens (`o200k_base`)");
	row("---", "---:", "---:");
	for (const hasTools of [true, false]) {
		const { bytes, tokens } = await countDefinition(hasTools);
		row(hasTools ? "For an agent with tools" : "For an agent with none, and so no `preload`", bytes, tokens);
	}
}

compare(20);
compare(1);
scale();
await weighDefinition();
