import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { ANY_CONFIGURATION, CONFIGURATION } from "../drivers/driver.js";
import { ExperimentError } from "../error.js";
import { fillCommand } from "../file/placeholders.js";
import { runScorer, type Score } from "../file/scorer.js";
import { HELPER_TIMEOUT_SECONDS } from "../file/workload.js";
import { copyFromCommit, copyParent, findTop, git } from "../git.js";
import { DEFAULTS, type Environment } from "../options.js";
import { type Context, inContext } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { runHelper } from "../process/run-helper.js";
import { type Candidate, listCandidates } from "./candidates.js";
import { guessCommands, type ProjectCommands } from "./test-command.js";

export interface ProposeOptions extends Partial<ProjectCommands> {
	/** Any folder in the checkout. */
	repository: string;
	/** How many tasks to find, and among how many of the latest commits. */
	tasks?: number;
	commits?: number;
	/** The seconds that the tests may take. */
	timeout?: number;
	env: Environment;
	signal?: AbortSignal;
	onVerdict?: (verdict: CommitVerdict) => void;
}

export interface CommitVerdict {
	commit: string;
	subject: string;
	/** Why it is no task. Undefined if it is one. */
	dropped: string | undefined;
}

export interface Proposal extends ProjectCommands {
	/** The top of the checkout. */
	repository: string;
	/** As an experiment file lists them. */
	tasks: { name: string; prompt: string; commit: string; tests: string[] }[];
	/** How many commits changed both code and tests. */
	candidates: number;
	/** The paths in the checkout that configure an agent today. */
	configuration: string[];
}

/** Finds commits whose tests fail on their parent and pass with their change. It runs those tests, in temporary copies. */
export function proposeTasks(options: ProposeOptions): Promise<Proposal> {
	const {
		tasks: wanted = DEFAULTS.gitTasks,
		commits = DEFAULTS.gitCommits,
		timeout = DEFAULTS.timeoutSeconds,
	} = options;
	return inContext(options, async (context) => {
		const refuse = (error: Error): never => {
			throw new ExperimentError(
				"bad-option",
				`Cannot read the git history of ${options.repository} (${error.message}). Give a checkout with --repo.`,
			);
		};
		const repository = await findTop(options.repository, context).catch(refuse);
		const candidates = await listCandidates(repository, commits, context).catch(refuse);
		const commands = await guessCommands(repository, options);
		const tasks: Proposal["tasks"] = [];
		for (const candidate of candidates) {
			if (tasks.length >= wanted) break;
			const { name, prompt, hash: commit, subject, tests } = candidate;
			const folder = await mkdtemp(join(context.scratch, "commit-"));
			const dropped = await findFlaw(candidate, { ...commands, timeout }, folder, context);
			await rm(folder, { recursive: true, force: true, maxRetries: 3 });
			options.onVerdict?.({ commit, subject, dropped });
			if (!dropped) tasks.push({ name, prompt, commit, tests });
		}
		const configuration = await listConfiguration(repository, context);
		return { repository, ...commands, tasks, candidates: candidates.length, configuration };
	});
}

/** Beyond the instructions, only what git tracks: the clients' folders also hold private settings and whole worktrees. */
async function listConfiguration(repository: string, context: Context): Promise<string[]> {
	const tracked = await git(repository, ["ls-files", "-z", "--", ...ANY_CONFIGURATION], context);
	return [...new Set([...CONFIGURATION.engine, ...tracked.split("\0")])].filter(
		(path) => path !== "" && existsSync(join(repository, path)),
	);
}

/** The change is tried on the parent's own setup, as an agent's will be. */
async function findFlaw(
	candidate: Candidate,
	{ test, setup, timeout }: ProjectCommands & { timeout: number },
	folder: string,
	context: Context,
): Promise<string | undefined> {
	const [before, after] = [join(folder, "before"), join(folder, "after")];
	const { tests, code, deleted } = candidate;
	await mkdir(before);
	await copyParent(candidate, before, context);
	if (setup) {
		const { failure, output } = await runHelper(
			{ command: setup, cwd: before, timeoutSeconds: HELPER_TIMEOUT_SECONDS },
			context,
		);
		if (failure !== null) return `its setup failed: ${failure}: ${lastWords(output)}`;
	}
	await copyFromCommit(candidate, tests, before, context);
	await cp(before, after, { recursive: true, verbatimSymlinks: true });
	const score = (cwd: string): Promise<Score> =>
		runScorer({ command: fillCommand(test, { here: cwd, tests }), cwd, timeoutSeconds: timeout }, context);

	const old = await score(before);
	if (old.score === null) return `before the change, its tests gave no answer: ${old.score_error}`;
	if (old.score === 1) return "its tests pass without the change";
	for (const path of deleted) await rm(join(after, path), { recursive: true, force: true });
	await copyFromCommit(candidate, code, after, context);
	const mended = await score(after);
	if (mended.score === 1) return undefined;
	return `its tests do not pass with the change: ${mended.score === null ? mended.score_error : mended.score_output}`;
}
