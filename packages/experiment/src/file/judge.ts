import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { type Helper, runHelper } from "../process/run-helper.js";
import { listSome } from "../report/wording.js";
import { scoreFairly } from "../scoring/fair-score.js";
import { type Ground, inFreshCopy, listLeftOut } from "../scoring/fresh-copy.js";
import { findGuard } from "../scoring/guard.js";
import { runScorer } from "../scoring/scorer.js";
import type { Judgement, Submission } from "../setup/experiment.js";
import type { Source } from "./source.js";
import type { TaskPlan } from "./tasks.js";

export interface Judging {
	source: Source;
	task: TaskPlan;
	/** The round's bytes, from which each arm started. */
	template: string;
	check: Omit<Helper, "cwd"> | undefined;
	scorer: Omit<Helper, "cwd"> | undefined;
}

/** Runs the check and then the scorer: each in the agent's own copy, unless files in the work decide its answer. */
export async function judgeSubmission(judging: Judging, submission: Submission): Promise<Judgement> {
	const {
		source: { file, context },
		task,
		template,
		check,
		scorer,
	} = judging;
	const { reply: input, folder: work, arm } = submission;
	const named = Object.fromEntries((file.score_env ?? []).map((name) => [name, context.env[name]]));
	const inFolder = (helper: Omit<Helper, "cwd">, cwd: string): Helper => ({
		...helper,
		...{ cwd, input },
		env: { ...submission.env, ...named, ...helper.env, FANMETER_ARM: arm.name, PWD: cwd },
	});
	const findGround = async (
		{ command }: Omit<Helper, "cwd">,
		{ commit, tests = [] }: Partial<TaskPlan>,
	): Promise<Ground | undefined> => {
		const guard = await findGuard(command, template, { ...file, commitTests: commit && tests });
		return guard && { template, overlay: arm.overlay, commit, tests, guard, context };
	};

	const checked = check && (await runCheck((cwd) => inFolder(check, cwd), work, await findGround(check, {}), context));
	if (!scorer) return { ...checked };
	const ground = await findGround(scorer, task);
	const runsTests = ground?.guard.runsTests ?? false;
	const scoreIn = (cwd: string): ReturnType<typeof runScorer> =>
		runScorer({ ...inFolder(scorer, cwd), runsTests }, context);
	return { ...checked, ...(await (ground ? scoreFairly(ground, work, scoreIn) : scoreIn(work))) };
}

async function runCheck(
	check: (cwd: string) => Helper,
	work: string,
	ground: Ground | undefined,
	context: Context,
): Promise<Judgement> {
	const run = (cwd: string): ReturnType<typeof runHelper> => runHelper(check(cwd), context);
	const { failure, output } = await (ground ? inFreshCopy(ground, { work }, run) : run(work));
	if (failure === null) return { check_ok: true };
	const leftOut = ground ? await listLeftOut(ground, work) : [];
	const remark =
		leftOut.length > 0 && `It ran without the agent's changes to ${listSome(leftOut)}, which editable would allow.`;
	return { check_ok: false, check_output: [failure, lastWords(output), remark].filter(Boolean).join("\n") };
}
