import { existsSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { ReviewRecord } from "@fanmeter/planner";
import { UsageError } from "../../cli/failure.js";
import { readText } from "../../cli/read-file.js";
import { printJson } from "../../output/text.js";
import { selectForDiff } from "./read-diff.js";
import { parseReviewLog } from "./read-log.js";

interface ReviewFlags
	extends Partial<
		Record<"complexity" | "diff" | "diffShape" | "rules" | "plan" | "slice" | "step" | "checkpoint", string>
	> {
	outcome: ReviewRecord["outcome"];
	lenses?: string[];
	found?: number;
	fixed?: number;
	json?: boolean;
}

export async function logReview(path: string, flags: ReviewFlags): Promise<void> {
	const record = await toRecord(flags);
	const before = existsSync(path) ? await readText(path) : "";
	// Throws on a file that is something else, which an append would spoil.
	parseReviewLog(path, before);
	const separator = before === "" || before.endsWith("\n") ? "" : "\n";
	await mkdir(dirname(path), { recursive: true });
	// One write in append mode, so that reviews which end together cannot mix their lines.
	await appendFile(path, `${separator}${JSON.stringify(record)}\n`, { mode: 0o600 });
	if (flags.json) printJson(record);
}

async function toRecord({ outcome, lenses = [], found, fixed, diff, ...flags }: ReviewFlags): Promise<ReviewRecord> {
	const names = lenses.filter((name) => name !== "");
	if (names.length === 0 && outcome !== "skipped") throw new UsageError("Name the lenses that ran with --lenses.");
	if (outcome === "no-op" && (found || fixed))
		throw new UsageError("A no-op finds nothing. Use --outcome fixed or escalated, or drop the counts.");
	const none = outcome === "no-op" ? 0 : null;
	return {
		format_version: 1,
		timestamp: new Date().toISOString(),
		plan: flags.plan ?? null,
		slice: flags.slice ?? null,
		step: flags.step ?? null,
		checkpoint: flags.checkpoint ?? null,
		complexity: flags.complexity ?? null,
		agents_run: names,
		issues_found: found ?? none,
		issues_fixed: fixed ?? none,
		diff_shape: diff === undefined ? flags.diffShape : (await selectForDiff(diff, flags.rules)).diff_shape,
		outcome,
	};
}
