import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { foldEvents, type RunEvent } from "@fanmeter/events";
import { measureFixture } from "@fanmeter/fixtures";
import { summariseCalls } from "../corpus/controls.js";
import type { Run } from "../corpus/schema.js";
import type { RunOrder } from "../drivers/driver.js";
import { type Outcome, supervise } from "../process/supervise.js";
import type { ArmPlan, Work } from "../setup/experiment.js";
import { type Bench, runTimeout, spentUsd } from "./bench.js";
import { billSpend, judgeEnding, recordCalls } from "./record.js";
import { redact } from "./redact.js";

/** A round's bytes and units, of which each arm gets a copy. */
export interface Template {
	folder: string;
	work: Work;
}

export type OpenRun = Run & { raw: string };

/** Runs one arm in a new folder, and fills in its record. */
export async function performRun(bench: Bench, run: OpenRun, arm: ArmPlan, template: Template): Promise<void> {
	const { work } = template;
	const own = await mkdtemp(join(bench.scratch, "run-"));
	const [cwd, home] = [join(own, "work"), join(own, "home")];
	await Promise.all([cp(template.folder, cwd, { recursive: true, verbatimSymlinks: true }), mkdir(home)]);
	const { files, kb, digest } = await measureFixture(cwd);

	const maxUsd = bench.maxUsd === undefined ? undefined : bench.maxUsd - spentUsd(bench.corpus);
	const { outcome, stderr } = await launch(bench, resolve(bench.folder, run.raw), {
		arm,
		work,
		cwd,
		env: bench.env,
		home,
		simulatorUrl: bench.simulator?.url,
		maxUsd,
		timeoutSeconds: runTimeout(bench, run.n, work.waitSeconds),
	});

	const events = await readEvents(bench, run.raw);
	const tree = foldEvents(events);
	const clean = (text: string): string => redact(text, [cwd, own, homedir()]);
	const calls = recordCalls(tree, cwd, work.units, clean);
	const spend = billSpend(tree, bench.pricer);
	const { status, error } = judgeEnding(outcome, tree, stderr, {
		reachedCap: maxUsd !== undefined && bench.driver.reachedCap(events, maxUsd),
		billed: spend.context !== null,
	});
	Object.assign(run, spend, summariseCalls(calls, run.n, { ...arm }), {
		wall: Math.round(outcome.seconds * 1000) / 1000,
		fixture_files: files,
		fixture_kb: kb,
		fixture_digest: digest,
		isolation_ok: bench.driver.isIsolated(outcome.command),
		tool_calls: calls,
		reply: tree.reply && clean(tree.reply),
	});
	// A Ctrl-C during the check leaves the run marked as interrupted, with what it spent.
	const arrival = status === "ok" ? await work.judge({ reply: tree.reply ?? "", folder: cwd, arm: arm.name }) : {};
	Object.assign(run, arrival, { status, error: error && clean(error) });
	if (typeof run.check_output === "string") run.check_output = clean(run.check_output);
	await rm(own, { recursive: true, force: true, maxRetries: 3 });
}

export async function readEvents({ driver, folder }: Bench, raw: string): Promise<RunEvent[]> {
	return driver.parseEvents(await readFile(join(folder, raw), "utf8"));
}

async function launch(
	bench: Bench,
	stdoutPath: string,
	order: RunOrder,
): Promise<{ outcome: Outcome; stderr: string }> {
	const beside = (ending: string): string => stdoutPath.replace(/jsonl$/, ending);
	const { header, ...job } = bench.driver.launch(order);
	await writeFile(stdoutPath, header ? `${JSON.stringify(header)}\n` : "", { flag: "wx" });
	const stderrPath = beside("stderr.txt");
	const { cwd, timeoutSeconds } = order;
	const outcome = await supervise(
		{ ...job, cwd, stdoutPath, stderrPath, timeoutSeconds, scratch: bench.scratch },
		bench.signal,
	);
	const stderr = await readFile(stderrPath, "utf8");
	if (stderr === "") await rm(stderrPath);
	const ledger = await bench.simulator?.takeLedger();
	if (ledger) await writeFile(beside("ledger.json"), JSON.stringify(ledger, null, "\t"));
	return { outcome, stderr };
}
