import { MARKER_LABEL, missingMarkers, writeBlockingFixture, writeMarkerFixture } from "@fanmeter/fixtures";
import { ExperimentError } from "../error.js";
import { DEFAULTS, type ExperimentOptions } from "../options.js";
import { makeDesign, pickArms, withSpawnForm } from "./design.js";
import type { ArmPlan, Experiment, Workload } from "./experiment.js";

const TASKS = {
	markers:
		"Each unit is a file in the working folder. Read all of it with the file-reading tool, without searching, and " +
		`report its line that holds "${MARKER_LABEL}", exactly as written.`,
	blocking:
		"Each unit is a command. Run it as written, in the foreground and in a tool call of its own, and " +
		`report the line of its output that holds "${MARKER_LABEL}", exactly as written.`,
};

const ARMS: Omit<ArmPlan, "task" | "model">[] = [
	{ name: "fanout", behaviour: "fanout" },
	{ name: "inline", behaviour: "inline" },
	{ name: "serial", behaviour: "serial" },
	{ name: "packed", behaviour: "packed" },
	{ name: "fanout-listed", behaviour: "fanout", spawnForm: "listed" },
	{ name: "fanout-plain", behaviour: "fanout", spawnForm: "plain" },
	{ name: "fanout-preloaded", behaviour: "fanout", spawnForm: "preloaded" },
	{ name: "fanout-direct", behaviour: "fanout", spawnForm: "direct" },
];

export function builtInExperiment(options: ExperimentOptions): Experiment {
	if (options.tasks)
		throw new ExperimentError("bad-option", "--tasks picks from an experiment file's tasks. Give such a file.");
	const workload = options.workload ?? (options.unitSeconds === undefined ? "markers" : "blocking");
	if (workload === "markers" && options.unitSeconds !== undefined)
		throw new ExperimentError(
			"bad-option",
			"--unit-seconds does not apply to the markers workload. Give --unit-kb, or --workload blocking.",
		);
	if (workload === "blocking" && options.unitKb !== undefined)
		throw new ExperimentError(
			"bad-option",
			"--unit-kb does not apply to the blocking workload. Give --unit-seconds, or --workload markers.",
		);
	const model = options.model ?? DEFAULTS.ownModels[options.driver ?? DEFAULTS.driver] ?? DEFAULTS.model;
	const planned = pickArms(ARMS, options.arms ?? ["fanout", "inline"]).map((arm) => ({
		...arm,
		model,
		task: TASKS[workload],
	}));
	const arms = withSpawnForm(planned, options);
	const size =
		workload === "markers" ? (options.unitKb ?? DEFAULTS.unitKb) : (options.unitSeconds ?? DEFAULTS.unitSeconds);
	const design = {
		...makeDesign(workload, arms, { ...options, units: options.units ?? [DEFAULTS.units] }),
		[workload === "markers" ? "unit_kb" : "unit_seconds"]: size,
	};
	return { design, arms, workload: plantedWorkload(workload, size, options.seed ?? DEFAULTS.seed) };
}

function plantedWorkload(name: keyof typeof TASKS, usualSize: number, seed: number): Workload {
	return {
		async prepare(folder, { n, round, size = usualSize }) {
			const common = { units: n, seed: `${seed}/${n}/${round}` };
			const { units, markers } = await (name === "markers"
				? writeMarkerFixture(folder, { ...common, unitKb: size })
				: writeBlockingFixture(folder, { ...common, unitSeconds: size }));
			return {
				units,
				commands: units.flatMap(({ command }) => (command ? [command] : [])),
				allowedTools: [],
				waitSeconds: name === "blocking" ? n * size : 0,
				judge: async ({ reply }) => ({
					markers,
					markers_expected: n,
					markers_found: n - missingMarkers(reply, markers).length,
				}),
			};
		},
	};
}
