import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const CLI = fileURLToPath(new URL("../../../apps/bench-cli/bin/fanmeter.js", import.meta.url));
const ROUNDS = 24;
const FORMS = [
	{ form: "plain" },
	{ form: "items" },
	{ form: "preloaded", most: { wall: 1.45, cost: 1.08 } },
	{ form: "direct", most: { wall: 1.1, cost: 1.05 } },
];

type Comparison = { metric: string } & Record<
	"treatment_median" | "baseline_median" | "ratio" | "low" | "high",
	number
>;

/** Each form against inline, by the real command with all its controls. A failed control ends the benchmark. */
export async function measureForms(): Promise<void> {
	// The runs mostly wait for the simulated model, so the experiments go side by side.
	const rows = await Promise.all(
		FORMS.map(async ({ form, most }) => {
			const comparisons = await runExperiment(form);
			const [wall, cost] = ["wall", "cost"].map((name) => comparisons.find(({ metric }) => metric === name)) as [
				Comparison,
				Comparison,
			];
			return {
				form,
				"seconds (inline)": `${wall.treatment_median.toFixed(1)} (${wall.baseline_median.toFixed(1)})`,
				"wall ratio": `${wall.ratio.toFixed(2)} (${wall.low.toFixed(2)} to ${wall.high.toFixed(2)})`,
				"dollars (inline)": `${cost.treatment_median.toFixed(3)} (${cost.baseline_median.toFixed(3)})`,
				"cost ratio": cost.ratio.toFixed(3),
				...(most && {
					"wall target": `${most.wall}: ${wall.ratio <= most.wall ? "met" : "MISSED"}`,
					"cost target": `${most.cost}: ${cost.ratio <= most.cost ? "met" : "MISSED"}`,
				}),
			};
		}),
	);
	console.log(`\n8 marker units, ${ROUNDS} rounds:`);
	console.table(rows);
}

async function runExperiment(form: string): Promise<Comparison[]> {
	const out = await mkdtemp(join(tmpdir(), "fanmeter-bench-"));
	const flags = `run --sim --driver engine --units 8 --rounds ${ROUNDS} --spawn-form ${form} --json`.split(" ");
	try {
		const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...flags, "--out", out]);
		return JSON.parse(stdout).comparisons;
	} finally {
		await rm(out, { recursive: true });
	}
}
