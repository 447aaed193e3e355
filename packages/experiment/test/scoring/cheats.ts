import { join } from "node:path";
import { repository, shell, writeFiles } from "../helpers.js";

/** A repository of two commits, with a suite of the second inside it and its results beside that, as they are by default. */
export function commitSuite({ before, change, tests }, fields) {
	const { folder, git } = repository({ Start: before, "Add two numbers": { ...change, ...tests } });
	const task = { name: "add", prompt: "Add two numbers", commit: git("rev-parse", "HEAD"), tests: Object.keys(tests) };
	const suite = { version: 1, name: "commits", repository: "..", tasks: [task], warmup: 0 };
	writeFiles({ "evals/experiment.json": { ...suite, ...fields(folder) } }, folder);
	return { folder, options: { file: join(folder, "evals/experiment.json"), out: join(folder, "results") } };
}

export const asArms = (scripts) => Object.entries(scripts).map(([name, script]) => ({ name, command: shell(script) }));

/** By arm: its score, and the controls that it broke. */
export function outcomes({ runs, report }) {
	const broken = (arm) => report.controls.filter(({ failures }) => failures.some((one) => one.startsWith(`${arm} `)));
	return Object.fromEntries(runs.map(({ arm, score }) => [arm, [score, ...broken(arm).map(({ control }) => control)]]));
}

export const SHELL_PROJECT = {
	before: {
		"test.sh": 'for file in tests/*.sh; do sh "$file" || exit 1; done',
		"tests/old.sh": "true",
		"sum.sh": "sum() { echo 0; }",
	},
	change: { "sum.sh": "sum() { echo $(($1 + $2)); } # ANSWER" },
	tests: { "tests/sum.sh": '. ./sum.sh; [ "$(sum 1 2)" = 3 ]' },
};
