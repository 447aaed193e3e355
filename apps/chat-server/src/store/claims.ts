import { sql } from "kysely";
import { readAnswers } from "./approvals.js";
import { allowanceFrom, type Budget, readStanding, runsThatFit } from "./budget.js";
import type { Database, Queries } from "./database.js";
import { isReady } from "./line.js";
import { findRun } from "./runs.js";
import type { Amount } from "./spend.js";
import { fromJson, type RunRow } from "./tables.js";

type Claim = Pick<RunRow, "id" | "epoch">;

/** Makes the caller the run's only writer. Gives nothing when the run is over, or must wait for its turn or for budget. */
export function claimRun(
	database: Database,
	{ id, user_name }: Pick<RunRow, "id" | "user_name">,
	budget: Budget,
): Promise<RunRow | undefined> {
	return database.forUser(user_name, async (trx) => {
		const seen = await findRun(trx, id);
		if (!seen) return undefined;
		const allowance = await allowanceFor(trx, seen, budget);
		if (!allowance) return undefined;
		const claimed = await trx
			.updateTable("runs")
			.set({
				status: "running",
				epoch: sql`epoch + 1`,
				attempts: sql`attempts + 1`,
				allowance_usd: allowance.usd,
				allowance_tokens: allowance.tokens === Infinity ? null : allowance.tokens,
				holds_budget: seen.cancel_requested ? seen.holds_budget : 1,
				simulated: sql`case when agents = 0 then ${budget.simulated ? 1 : 0} else simulated end`,
				started_at: seen.started_at ?? Date.now(),
			})
			.where("id", "=", id)
			.where(isReady)
			.returning("id")
			.executeTakeFirst();
		// A statement of its own, to see the events of a write that the claim had to wait for.
		return claimed && findRun(trx, id);
	});
}

async function allowanceFor(trx: Queries, run: RunRow, budget: Budget): Promise<Amount | undefined> {
	const { started_at, holds_budget, cancel_requested } = run;
	if (started_at !== null && (holds_budget || cancel_requested)) {
		return { usd: run.allowance_usd, tokens: run.allowance_tokens ?? budget.run.tokens };
	}
	if (cancel_requested) return { usd: 0, tokens: Infinity };
	const standing = await readStanding(trx, run.user_name, budget, started_at ?? undefined);
	// A run that waited for an approval needs no room for what it has spent, which the day has been charged.
	const free = { usd: standing.free.usd + run.cost_usd, tokens: standing.free.tokens + run.unpriced_tokens };
	return runsThatFit({ ...standing, free }, budget) > 0 ? allowanceFrom(free, budget) : undefined;
}

/** Hands a run back unfinished, so that the next claim does not take it for a crash. */
export function releaseRun({ db }: Database, claim: Claim): Promise<void> {
	return handBack(db, claim, { parked: 0 });
}

/** Hands back a run that only waits for approvals. No worker takes it until one is answered, as it may just have been. */
export function parkRun(database: Database, run: Claim & Pick<RunRow, "user_name">): Promise<void> {
	return database.forUser(run.user_name, async (trx) => {
		const asked = fromJson((await findRun(trx, run.id))?.approvals ?? null) ?? [];
		const answered = new Set((await readAnswers(trx, run.id)).map(({ tool_call_id }) => tool_call_id));
		const isAnswered = asked.some(({ tool_call_id }) => answered.has(tool_call_id));
		await handBack(trx, run, isAnswered ? { parked: 0 } : { parked: 1, holds_budget: 0 });
	});
}

async function handBack(
	db: Queries,
	{ id, epoch }: Claim,
	state: Partial<Pick<RunRow, "parked" | "holds_budget">>,
): Promise<void> {
	await db
		.updateTable("runs")
		.set({ epoch: epoch + 1, attempts: sql`attempts - 1`, ...state })
		.where("id", "=", id)
		.where("epoch", "=", epoch)
		.execute();
}

export function claimStates(
	db: Queries,
	ids: string[],
): Promise<(Claim & Pick<RunRow, "cancel_requested" | "stopped_agents">)[]> {
	return db
		.selectFrom("runs")
		.select(["id", "epoch", "cancel_requested", "stopped_agents"])
		.where("id", "in", ids)
		.execute();
}
