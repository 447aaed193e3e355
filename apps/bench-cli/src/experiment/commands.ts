import { CLIENT_LABELS } from "@fanmeter/events";
import {
	CACHE_TTLS,
	DEFAULTS,
	DRIVEN_CLIENTS,
	DRIVERS,
	MAX_ROUNDS,
	MAX_TASKS,
	MAX_UNITS,
	MAX_WARMUPS,
	PROGRAMS,
	SPAWN_FORMS,
	UNIT_LIMITS,
	WORKLOADS,
} from "@fanmeter/experiment/options";
import { type Command, InvalidArgumentError, Option } from "commander";
import { addExamples, addFormatOptions, numberIn, wholeNumberIn } from "../cli/options.js";
import { addGateOption } from "../report/gate-option.js";
import type { InitFlags } from "./flags.js";

const EXAMPLES = ["incident-logs", "slow-tests", "settings-lookup"];

export function addExperimentCommands(program: Command): void {
	addRun(program);
	addCrossover(program);
	addInit(program);
}

function addRun(program: Command): void {
	const run = program
		.command("run")
		.description("compare ways to run an agent on time, cost and score, by a controlled experiment")
		.argument("[experiment]", "an experiment file for your own work; see `fanmeter init`");
	addWorkOptions(run)
		.option("--unit-kb <kb>", `size of a markers unit (default: ${DEFAULTS.unitKb})`, numberIn(...UNIT_LIMITS.unit_kb))
		.option(
			"--unit-seconds <s>",
			`how long a blocking unit waits (default: ${DEFAULTS.unitSeconds})`,
			numberIn(...UNIT_LIMITS.unit_seconds),
		)
		.option(
			"--rounds <n>",
			`a number, or auto to stop once the answer is clear (default: ${DEFAULTS.rounds}, or ${DEFAULTS.suiteRounds} with tasks)`,
			rounds,
		)
		.option(
			"--tasks <list>",
			"which of the file's tasks to run, if not all",
			commaList((name) => name),
		)
		.addOption(
			choice("--metric <name>", "what --rounds auto watches (default: score if there is one, or wall)", [
				"score",
				"wall",
				"tokens",
				"cost",
			]),
		);
	addGateOption(addSharedOptions(run)).action(async (file, _, command) =>
		(await import("./run.js")).run(file, command),
	);
	addExamples(
		run,
		"fanmeter run --sim --sim-speed 10",
		"fanmeter run --units 4,8 --arms fanout,serial,inline --rounds auto --max-usd 40 --out results",
		"fanmeter run experiment.yaml --sim",
		"fanmeter run experiment.yaml --yes --fail-if 'score.high<0' --format summary",
	);
}

function addCrossover(program: Command): void {
	const { unit_seconds, unit_kb } = DEFAULTS.range;
	const crossover = program.command("crossover").description("find the unit size at which fan-out starts to win");
	addWorkOptions(crossover)
		.option(
			"--range <low,high>",
			`the sizes to search: seconds on blocking (default: ${unit_seconds}), KB on markers (default: ${unit_kb})`,
			range,
		)
		.option(
			"--rounds <n>",
			`the most rounds to spend, at two runs each (default, and auto: ${DEFAULTS.crossoverRounds})`,
			// A search always stops once its answer is clear.
			(text) => (text === "auto" ? DEFAULTS.crossoverRounds : wholeNumberIn(8, MAX_ROUNDS)(text)),
		);
	addSharedOptions(crossover).action(async (_, command) => (await import("./run.js")).crossover(command));
	addExamples(crossover, "fanmeter crossover --sim --workload blocking --units 4 --range 0.25,8");
}

function addInit(program: Command): void {
	const fromGit = (flag: string, description: string): Option =>
		new Option(flag, description).implies({ fromGit: true });
	const init = program
		.command("init")
		.description("start an experiment file for your own work, from an example or from your commits")
		.argument("[folder]", "where to write it", "experiment")
		.addOption(
			choice("--example <name>", "files to read, commands to run, or a scored suite", EXAMPLES)
				.default(EXAMPLES[0])
				.conflicts("fromGit"),
		)
		.optionsGroup("Tasks from commits:")
		.option("--from-git", "make tasks of recent commits whose tests fail before them and pass after; runs those tests")
		.addOption(fromGit("--repo <dir>", "the repository, if not the one that you are in"))
		.addOption(
			fromGit("--test <command>", "runs the tests; {tests} is the commit's test files (default: by the manifest)"),
		)
		.addOption(fromGit("--setup <command>", "installs what the tests need (default: by the lockfile)"))
		.addOption(
			fromGit("--tasks <n>", `how many to find (default: ${DEFAULTS.gitTasks})`).argParser(wholeNumberIn(1, MAX_TASKS)),
		)
		.addOption(
			fromGit("--commits <n>", `how far to look back (default: ${DEFAULTS.gitCommits})`).argParser(
				wholeNumberIn(1, 100_000),
			),
		)
		.addOption(
			fromGit("--timeout <s>", `how long the tests may take (default: ${DEFAULTS.timeoutSeconds})`).argParser(
				numberIn(0.1, 1e6),
			),
		)
		.action(async (folder: string, flags: InitFlags) =>
			flags.fromGit
				? (await import("./init-from-git.js")).initFromGit(folder, flags)
				: (await import("./init.js")).init(folder, flags),
		);
	addExamples(
		init,
		"fanmeter init my-experiment --example settings-lookup",
		"fanmeter init evals --from-git --test 'npm test'",
	);
}

function addWorkOptions(command: Command): Command {
	return command
		.optionsGroup("The work:")
		.addOption(choice("--workload <name>", "files to read, or commands that wait", WORKLOADS))
		.option(
			"--units <list>",
			`how many units a run has, such as 4,8 (default: ${DEFAULTS.units})`,
			commaList(wholeNumberIn(1, MAX_UNITS)),
		)
		.option(
			"--arms <list>",
			"any of fanout, inline, serial, packed; the last is the baseline (default: fanout,inline)",
			commaList((name) => name),
		)
		.option("--seed <n>", `fixes the work's content (default: ${DEFAULTS.seed})`, wholeNumberIn(0, 2 ** 31));
}

function addSharedOptions(command: Command): Command {
	const faults = ["parent-reads", "lost-marker", "overloaded", "cut-stream"];
	command
		.optionsGroup("The agents:")
		.addOption(choice("--driver <name>", `what runs the agents, if not ${CLIENT_LABELS[DEFAULTS.driver]}`, DRIVERS));
	let models = DEFAULTS.model;
	for (const name of DRIVEN_CLIENTS) {
		command.option(`--${PROGRAMS[name]} <path>`, `the ${CLIENT_LABELS[name]} program to run`);
		if (DEFAULTS.ownModels[name]) models += `, or ${DEFAULTS.ownModels[name]} on ${CLIENT_LABELS[name]}`;
	}
	command
		.option("--model <id>", `the model (default: ${models})`)
		.option(
			"--warmup <n>",
			"whole unscored runs of each arm first; 0 for none (default: one priming request)",
			wholeNumberIn(0, MAX_WARMUPS),
		)
		.addOption(choice("--cache-ttl <lifetime>", "Claude Code's prompt cache lifetime", CACHE_TTLS))
		.addOption(choice("--spawn-form <form>", "how the engine's parent words a fan-out, if not items", SPAWN_FORMS))
		.optionsGroup("The simulator:")
		.option("--sim", "use the simulated model: free, and no key needed")
		.option("--sim-speed <x>", "divide the simulated model's time by this (default: 1)", numberIn(0.01, 1e6))
		.addOption(choice("--sim-fault <name>", "make the simulated model misbehave", faults))
		.option("--sim-profile <file>", "other rates for the simulated model, as JSON or YAML")
		.optionsGroup("Limits and output:")
		.option("--max-usd <x>", `cap on the whole experiment (live default: ${DEFAULTS.liveMaxUsd})`, numberIn(0.01, 1e6))
		.option(
			"--timeout <s>",
			`a run that takes longer is recorded as hung (default: ${DEFAULTS.timeoutSeconds}, plus the units' waits)`,
			numberIn(0.1, 1e6),
		)
		.option("--prices <file>", "your own prices, in dollars per million tokens")
		.option("--out <dir>", "where the corpus goes; the same command resumes there (default: in fanmeter-runs)")
		.option("-y, --yes", "start a live run without asking");
	return addFormatOptions(command, ["table", "json", "markdown", "summary"]);
}

function choice(flag: string, description: string, choices: readonly string[]): Option {
	return new Option(flag, description).choices(choices);
}

function commaList<Item>(parse: (text: string) => Item): (text: string) => Item[] {
	return (text) => {
		const items = text.split(",").map((part) => parse(part.trim()));
		if (new Set(items).size < items.length) throw new InvalidArgumentError("Give each value once.");
		return items;
	};
}

function range(text: string): number[] {
	const ends = text.split(",").map(Number);
	const [low = 0, high = 0] = ends;
	if (ends.length === 2 && low > 0 && high >= 2 * low) return ends;
	throw new InvalidArgumentError("Give two numbers above 0, the second at least twice the first, such as 0.5,8.");
}

function rounds(text: string): number | "auto" {
	try {
		return text === "auto" ? text : wholeNumberIn(1, MAX_ROUNDS)(text);
	} catch {
		throw new InvalidArgumentError(`Give auto, or a whole number from 1 to ${MAX_ROUNDS}.`);
	}
}
