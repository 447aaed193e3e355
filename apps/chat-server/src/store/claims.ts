import { sql } from "kysely";
import type { Database, Queries } from "./database.js";
import { findRun } from "./runs.js";
import { spendToday } from "./spend.js";
import type { RunRow } from "./tables.js";

const READY_PAGE = 2000;

/** A turn may run once those before it have finished. A cancelled one need not wait, since it calls no model. */
const isReady = sql<boolean>`runs.finished_at is null and (runs.cancel_requested = 1 or not exists (
	select 1 from runs as earlier
	where earlier.user_name = runs.user_name and earlier.conversation_id = runs.conversation_id
		and earlier.turn < runs.turn and earlier.finished_at is null))`;

export interface ClaimTerms {
	dailyBudgetOf(user: string): number;
	maxRunUsd: number;
	simulated: boolean;
}

/** The unfinished runs whose turn it is, oldest first, whether or not a worker has them. */
export async function readyRuns(db: Queries, within?: { user: string; conversationId: string }): Promise<string[]> {
	let query = db.selectFrom("runs").select("id").where(isReady).orderBy("created_at").limit(READY_PAGE);
	if (within) query = query.where("user_name", "=", within.user).where("conversation_id", "=", within.conversationId);
	return (await query.execute()).map((run) => run.id);
}

/** Makes the caller the run's only writer. Gives nothing when the run is over, or must wait for its turn or for budget. */
export async function claimRun(database: Database, id: string, terms: ClaimTerms): Promise<RunRow | undefined> {
	const seen = await findRun(database.db, id);
	if (!seen || seen.finished_at !== null) return undefined;
	return database.forUser(seen.user_name, async (trx) => {
		const allowance = seen.status === "queued" && !seen.cancel_requested ? await allowanceFor(trx, seen, terms) : 0;
		if (allowance === undefined) return undefined;
		const claimed = await trx
			.updateTable("runs")
			.set({
				status: "running",
				epoch: sql`epoch + 1`,
				attempts: sql`attempts + 1`,
				allowance_usd: sql`case when started_at is null then ${allowance} else allowance_usd end`,
				simulated: sql`case when agents = 0 then ${terms.simulated ? 1 : 0} else simulated end`,
				started_at: sql`coalesce(started_at, ${Date.now()})`,
			})
			.where("id", "=", id)
			.where(isReady)
			.returning("id")
			.executeTakeFirst();
		// A statement of its own, to see the events of a write that the claim had to wait for.
		return claimed && findRun(trx, id);
	});
}

/** Hands a run back unfinished, so that the next claim does not take it for a crash. */
export async function releaseRun(db: Queries, { id, epoch }: RunRow): Promise<void> {
	await db
		.updateTable("runs")
		.set({ epoch: epoch + 1, attempts: sql`attempts - 1` })
		.where("id", "=", id)
		.where("epoch", "=", epoch)
		.execute();
}

export function claimStates(db: Queries, ids: string[]): Promise<Pick<RunRow, "id" | "epoch" | "cancel_requested">[]> {
	return db.selectFrom("runs").select(["id", "epoch", "cancel_requested"]).where("id", "in", ids).execute();
}

/** Each run holds the most it may spend, so that runs on different servers cannot together pass the budget. */
async function allowanceFor(trx: Queries, run: RunRow, terms: ClaimTerms): Promise<number | undefined> {
	const { spentUsd, heldUsd } = await spendToday(trx, run.user_name, terms);
	// Unrounded, the sums' error would be shown in messages, and could keep out a run that just fits.
	const free = Number((terms.dailyBudgetOf(run.user_name) - spentUsd - heldUsd).toFixed(9));
	if (free >= terms.maxRunUsd) return terms.maxRunUsd;
	// Other runs will give back most of what they hold, so waiting beats starting on scraps.
	return heldUsd > 0 ? undefined : Math.max(free, 0);
}
