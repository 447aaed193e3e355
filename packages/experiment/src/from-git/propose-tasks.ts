import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { ANY_CONFIGURATION, KINDS } from "../drivers/kinds.js";
import { ExperimentError } from "../error.js";
import { fillCommand } from "../file/placeholders.js";
import { HELPER_TIMEOUT_SECONDS } from "../file/workload.js";
import { copyParent, findTop, git } from "../git.js";
import { DEFAULTS, type Environment } from "../options.js";
import { type Context, inContext } from "../process/context.js";
import { withoutPathsTo, withoutSecretVariables } from "../process/environment.js";
import { lastWords } from "../process/output.js";
import { runHelper } from "../process/run-helper.js";
import { type Attempt, inFreshCopy } from "../scoring/fresh-copy.js";
import { findGuard, type Guard } from "../scoring/guard.js";
import { runScorer, type Score } from "../scoring/scorer.js";
import { type Candidate, listCandidates } from "./candidates.js";
import { guessCommands, type ProjectCommands } from "./test-command.js";
import { isVague } from "./vague.js";

/** After so many commits in a row whose tests could not even run, for one reason, the fault is in the commands. */
const MOST_REPEATS = 3;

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
	/** Hears the commands before any of them runs, if there is a commit to run them on. */
	onStart?: (commands: ProjectCommands) => void;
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
	/** The failure that kept coming back, if that ended the search. */
	stoppedBy?: string;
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
		if (candidates.length > 0) options.onStart?.(commands);
		const tasks: Proposal["tasks"] = [];
		let repeats: string[] = [];
		for (const candidate of candidates) {
			if (tasks.length >= wanted || repeats.length >= MOST_REPEATS) break;
			const { name, prompt, hash: commit, subject, tests } = candidate;
			if (isVague(prompt)) {
				options.onVerdict?.({ commit, subject, dropped: "its message does not say what to do" });
				continue;
			}
			const folder = await mkdtemp(join(context.scratch, "commit-"));
			const flaw = await findFlaw(candidate, { ...commands, timeout }, folder, context);
			await rm(folder, { recursive: true, force: true, maxRetries: 3 });
			options.onVerdict?.({ commit, subject, dropped: flaw?.reason });
			if (!flaw) tasks.push({ name, prompt, commit, tests });
			repeats = flaw?.couldNotRun ? [...repeats.filter((one) => isAlike(one, flaw.reason)), flaw.reason] : [];
		}
		const stoppedBy = repeats[MOST_REPEATS - 1];
		const configuration = await listConfiguration(repository, context);
		return { repository, ...commands, tasks, candidates: candidates.length, stoppedBy, configuration };
	});
}

/** Beyond the instructions, only what git tracks: the clients' folders also hold private settings and whole worktrees. */
async function listConfiguration(repository: string, context: Context): Promise<string[]> {
	const tracked = await git(repository, ["ls-files", "-z", "--", ...ANY_CONFIGURATION], context);
	return [...new Set([...KINDS.engine.configuration, ...tracked.split("\0")])].filter(
		(path) => path !== "" && existsSync(join(repository, path)),
	);
}

/** Two runs of one failure differ in their times and temporary paths, and so in where their last words begin. */
function isAlike(one: string, other: string): boolean {
	const [a, b] = [one, other].map((text) => text.replace(/\S*[/\d]\S*/g, "").slice(-200));
	return a === b;
}

/** Scores no change, and then the commit's, exactly as an agent's will be scored. */
async function findFlaw(
	candidate: Candidate,
	{ test, setup, timeout }: ProjectCommands & { timeout: number },
	template: string,
	context: Context,
): Promise<{ reason: string; couldNotRun?: boolean } | undefined> {
	const { tests, repository } = candidate;
	await copyParent(candidate, template, context);
	if (setup) {
		const { failure, output } = await runHelper(
			{ command: setup, cwd: template, timeoutSeconds: HELPER_TIMEOUT_SECONDS },
			context,
		);
		if (failure !== null) return { reason: `its setup failed: ${failure}: ${lastWords(output)}`, couldNotRun: true };
	}
	const command = fillCommand(test, { here: ".", tests });
	const guard = (await findGuard(command, template, { commitTests: tests })) as Guard;
	const env = withoutPathsTo([repository], withoutSecretVariables(context.env));
	const score = (attempt: Attempt): Promise<Score> =>
		inFreshCopy({ template, commit: candidate, tests, guard, context }, attempt, (cwd) =>
			runScorer({ command, cwd, env, timeoutSeconds: timeout, runsTests: guard.runsTests }, context),
		);

	const old = await score("nothing");
	if (old.score === null)
		return { reason: `before the change, its tests gave no answer: ${old.score_error}`, couldNotRun: true };
	if (old.score === 1) return { reason: "its tests pass without the change" };
	const mended = await score("solution");
	if (mended.score === 1) return undefined;
	return {
		reason: `its tests do not pass with the change: ${mended.score === null ? mended.score_error : mended.score_output}`,
	};
}
