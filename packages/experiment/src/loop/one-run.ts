import { cp, mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { measureFixture } from "@fanmeter/fixtures";
import { summariseCalls } from "../corpus/controls.js";
import type { Run } from "../corpus/schema.js";
import { applyOverlay } from "../file/snapshot.js";
import type { ArmPlan, Work } from "../setup/experiment.js";
import { type Bench, driverFor, runTimeout } from "./bench.js";
import { findOutOfBounds } from "./bounds.js";
import { judgeEnding } from "./ending.js";
import { judgeEnvironment } from "./environments.js";
import { launch } from "./launch.js";
import { observeRun } from "./observe.js";
import { billSpend, recordCalls } from "./record.js";
import { redact, withoutSecrets } from "./redact.js";
import { spentUsd } from "./spend.js";
import { capWarning } from "./warnings.js";

/** A longer reply stays in the raw stream alone, so that the corpus can always be read again. */
const MAX_REPLY_CHARS = 50_000;

/** A round's bytes and units, of which each arm gets a copy. */
export interface Template {
	folder: string;
	work: Work;
}

export type OpenRun = Run & { raw: string };

/** Runs one arm in a new folder, and fills in its record. */
export async function performRun(bench: Bench, run: OpenRun, arm: ArmPlan, template: Template): Promise<void> {
	const { work } = template;
	const driver = driverFor(bench, arm.name);
	const own = await mkdtemp(join(bench.workspace, "run-"));
	const [cwd, home] = [join(own, "work"), join(own, "home")];
	await Promise.all([cp(template.folder, cwd, { recursive: true, verbatimSymlinks: true }), mkdir(home)]);
	// Measured before the overlay, which is meant to differ between the arms.
	const { files, kb, digest } = await measureFixture(cwd);
	if (arm.overlay) await applyOverlay(arm.overlay, cwd);

	const maxUsd = bench.maxUsd === undefined ? undefined : bench.maxUsd - spentUsd(bench.corpus);
	const rawPath = resolve(bench.folder, run.raw);
	const launched = await launch(
		bench,
		driver,
		{
			arm: { ...arm, task: [arm.task, work.prompt].filter(Boolean).join("\n\n") },
			...{ work, cwd, home, maxUsd },
			env: bench.env,
			simulatorUrl: bench.simulator?.url,
			priceList: bench.priceList,
			timeoutSeconds: runTimeout(bench, run.n, work.waitSeconds),
		},
		rawPath,
	);

	const observed = await observeRun(driver, rawPath);
	const { trees, reply } = observed;
	const servers = Object.values(arm.mcpServers ?? {}).map((one) => ("url" in one ? { ...one.headers } : one.env));
	const clean = (text: string): string =>
		redact(withoutSecrets(text, [bench.env, launched.env, ...servers]), [cwd, own, homedir()]);
	const calls = trees.flatMap((tree) => recordCalls(tree, cwd, work.units, clean));
	const spend = billSpend(trees, bench.pricer);
	const unmetered = driver.name === "command" && spend.context === null;
	// A command's own stream may come from a simulator, in a run that is otherwise live.
	if (trees.some(({ simulated }) => simulated)) bench.corpus.simulated = true;
	const outOfBounds = findOutOfBounds(bench, { arm, work, cwd, env: launched.env, observed });
	// Its work is judged in a copy of the template, so that must be as it was.
	if ((await measureFixture(template.folder)).digest !== digest) outOfBounds.push("the round's starting files");
	const ending = judgeEnding(launched, observed, {
		reachedCap: maxUsd !== undefined && driver.reachedCap(observed.events, maxUsd),
		billed: spend.context !== null,
		mayBeUnmetered: driver.name === "command",
	});
	Object.assign(
		run,
		spend,
		unmetered
			? { metered: false }
			: { ...summariseCalls(calls, run.n, { ...arm, spawn_form: arm.spawnForm }), tool_calls: calls },
		{
			wall: Math.round(launched.outcome.seconds * 1000) / 1000,
			fixture_files: files,
			fixture_kb: kb,
			fixture_digest: digest,
			isolation_ok: driver.isIsolated(launched.outcome.command),
			// Silence from a command that shows no calls is no evidence.
			...((!unmetered || outOfBounds.length > 0) && { out_of_bounds: outOfBounds }),
			reply: reply === null || reply.length > MAX_REPLY_CHARS ? null : clean(reply),
		},
	);
	if (maxUsd !== undefined) bench.notify(capWarning(run));
	const submission = { reply: reply ?? "", folder: cwd, arm, env: await judgeEnvironment(bench, work, own) };
	await clearWorkspace(bench, own);
	// A Ctrl-C during the check leaves the run marked as interrupted, with what it spent.
	const judgement = ending.status === "ok" ? await work.judge(submission) : {};
	Object.assign(run, judgement, ending);
	for (const key of ["error", "check_output", "score_output", "score_error"] as const)
		if (typeof run[key] === "string") run[key] = clean(run[key]);
	await clearWorkspace(bench);
}

/** Test runners look for programs and settings in the folders above their own, so nothing that an agent left there may stay. */
async function clearWorkspace({ workspace }: Bench, kept?: string): Promise<void> {
	for (const path of (await readdir(workspace)).map((name) => join(workspace, name)))
		if (path !== kept) await rm(path, { recursive: true, force: true, maxRetries: 3 });
}
