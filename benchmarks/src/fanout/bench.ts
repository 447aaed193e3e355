import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { MARKER_LABEL, writeMarkerFixture } from "@fanmeter/fixtures";

const CLI = fileURLToPath(new URL("../../../apps/bench-cli/bin/fanmeter.js", import.meta.url));
const UNITS = 8;
const LONG_BRIEF_BYTES = 3000;
const SPEED = 2;
// Writing the long brief eight times takes the simulated model most of a minute.
const LONG_BRIEF_SPEED = 4;

const FORMS = [
	{ form: "plain", arm: "fanout-plain", label: "neither" },
	{ form: "listed", arm: "fanout-listed", label: "shared prefix" },
	{ form: "items", arm: "fanout", label: "shared prefix and items" },
];

interface Comparison {
	metric: string;
	treatment_median: number;
	baseline_median: number;
	ratio: number;
	low: number;
	high: number;
}

const scratch = await mkdtemp(join(tmpdir(), "fanmeter-bench-"));
try {
	const file = await writeLongBriefExperiment();
	// The runs mostly wait for the simulated model, so all six experiments go side by side.
	const [short, long] = await Promise.all([
		Promise.all(
			FORMS.map(({ arm, label }) => measure(label, ["--arms", `${arm},inline`, "--sim-speed", String(SPEED)])),
		),
		Promise.all(
			FORMS.map(({ form, label }) =>
				measure(label, [file, "--arms", `${form},inline`, "--sim-speed", String(LONG_BRIEF_SPEED)]),
			),
		),
	]);
	console.log(`Simulated. The engine, ${UNITS} marker units, 6 rounds. Target: fan-out no slower than inline.`);
	console.log(`\nThe workload's own brief, whose prefix is too short to be cached. Speed ${SPEED}:`);
	console.table(short);
	console.log(`\nA brief of ${LONG_BRIEF_BYTES} bytes that every subagent needs. Speed ${LONG_BRIEF_SPEED}:`);
	console.table(long);
} finally {
	await rm(scratch, { recursive: true });
}

/** A failed control gives exit code 1, and so ends the benchmark. */
async function measure(label: string, args: string[]): Promise<object> {
	const out = await mkdtemp(join(scratch, "out-"));
	const common = ["--sim", "--driver", "engine", "--units", String(UNITS), "--json", "--out", out];
	const { stdout } = await promisify(execFile)(process.execPath, [CLI, "run", ...args, ...common]);
	const { comparisons } = JSON.parse(stdout) as { comparisons: Comparison[] };
	const [wall, cost] = ["wall", "cost"].map((name) => comparisons.find(({ metric }) => metric === name)) as [
		Comparison,
		Comparison,
	];
	return {
		"fan-out with": label,
		"seconds (inline)": `${wall.treatment_median.toFixed(1)} (${wall.baseline_median.toFixed(1)})`,
		"wall ratio": `${wall.ratio.toFixed(2)} (${wall.low.toFixed(2)} to ${wall.high.toFixed(2)})`,
		"dollars (inline)": `${cost.treatment_median.toFixed(3)} (${cost.baseline_median.toFixed(3)})`,
		"cost ratio": cost.ratio.toFixed(2),
		target: wall.ratio <= 1 ? "met" : "MISSED",
	};
}

async function writeLongBriefExperiment(): Promise<string> {
	const { units, markers } = await writeMarkerFixture(join(scratch, "work"), { units: UNITS, seed: 1 });
	const rule = "Copy the line as it stands, and neither shorten nor explain it. ";
	const arrived = `const reply = fs.readFileSync(0, "utf8"); assert(process.argv.slice(1).every((one) => reply.includes(one)))`;
	const experiment = {
		version: 1,
		name: "long-brief",
		folder: "work",
		units: units.map(({ name }) => name),
		prompt: `Read each file, and report its line that holds "${MARKER_LABEL}". `.padEnd(LONG_BRIEF_BYTES, rule),
		arms: [...FORMS.map(({ form }) => ({ name: form, behaviour: "fanout", spawn_form: form })), { name: "inline" }],
		check: ["node", "-e", arrived, ...markers],
	};
	const path = join(scratch, "experiment.json");
	await writeFile(path, JSON.stringify(experiment));
	return path;
}
