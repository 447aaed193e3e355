import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { openStorage } from "../src/storage.js";
import { storeAppends, summaryOf } from "../src/store/append-events.js";
import { claimRun, releaseRun } from "../src/store/claims.js";
import { acceptMessage } from "../src/store/messages.js";
import { migrate } from "../src/store/migrations.js";
import { readEvents } from "../src/store/read-events.js";
import { spendToday } from "../src/store/spend.js";
import { onBothStores, onPostgres } from "./harness.js";

const TERMS = { dailyBudgetUsd: 10, dailyBudgetOf: () => 10, maxRunUsd: 4, maxUnfinishedRuns: 9, simulated: true };

async function open({ env, data }) {
	const { database } = await openStorage(env.DATABASE_URL, data);
	onTestFinished(() => database.close());
	const claim = (id) => claimRun(database, id, TERMS);
	const accept = async (conversationId) =>
		(await acceptMessage(database, { user: "ann", text: "hi", conversationId }, TERMS)).runId;
	const finish = (run, cost_usd) => {
		const summary = { ...summaryOf(run), status: "completed", finished_at: Date.now(), cost_usd };
		return storeAppends(database, [{ run, summary, events: [{ seq: 1, type: "run.finished", data: "{}" }] }]);
	};
	return { database, db: database.db, claim, accept, finish };
}

const text = (run, seq, data) => ({ run, summary: summaryOf(run), events: [{ seq, type: "text.delta", data }] });

onBothStores((newStore) => {
	test("a worker that was replaced, or that handed its run back, cannot write", async () => {
		const { database, db, claim, accept } = await open(await newStore());
		const id = await accept();
		const [replaced, current] = [await claim(id), await claim(id)];
		const appends = [text(replaced, 1, "stale"), text(replaced, 2, "stale"), text(current, 1, "current")];
		expect(await storeAppends(database, appends)).toEqual([appends[2]]);
		await releaseRun(db, current);
		expect(await storeAppends(database, [text(current, 2, "late")])).toEqual([]);
		expect(await readEvents(db, { runId: id, after: 0 })).toMatchObject([{ data: "current" }]);
	});

	test("repeating a commit that was in doubt stores and charges once", async () => {
		const { db, claim, accept, finish } = await open(await newStore());
		const run = await claim(await accept());
		expect([await finish(run, 1.5), await finish(run, 1.5)]).toMatchObject([{ length: 1 }, { length: 1 }]);
		expect(await readEvents(db, { runId: run.id, after: 0 })).toHaveLength(1);
		expect(await spendToday(db, "ann", TERMS)).toEqual({ spentUsd: 1.5, heldUsd: 0, uncounted: 0 });
		expect(await claim(run.id)).toBeUndefined();
	});

	test("a turn cannot be claimed before the one ahead of it has finished", async () => {
		const { claim, accept, finish } = await open(await newStore());
		const first = await claim(await accept());
		const second = await accept(first.conversation_id);
		expect(await claim(second)).toBeUndefined();
		await finish(first, 0);
		expect(await claim(second)).toMatchObject({ turn: 2 });
	});

	test("runs hold their allowances, wait for each other's, and the last gets what is left", async () => {
		const { claim, accept, finish } = await open(await newStore());
		const ids = [await accept(), await accept(), await accept()];
		const claimed = (await Promise.all(ids.map(claim))).filter(Boolean);
		expect(claimed).toMatchObject([{ allowance_usd: 4 }, { allowance_usd: 4 }]);
		for (const run of claimed) await finish(run, 3.5);
		expect(await claim(ids.find((id) => !claimed.some((run) => run.id === id)))).toMatchObject({ allowance_usd: 3 });
	});

	test("as many runs start as the budget holds, whatever the sums' rounding", async () => {
		const { database, accept } = await open(await newStore());
		const terms = { ...TERMS, dailyBudgetOf: () => 0.3, maxRunUsd: 0.1 };
		for (let run = 0; run < 3; run++)
			expect(await claimRun(database, await accept(), terms)).toMatchObject({ allowance_usd: 0.1 });
	});

	test("yesterday's runs do not count against today", async () => {
		const { db, claim, accept, finish } = await open(await newStore());
		const run = await claim(await accept());
		await sql`update runs set started_at = started_at - 86400000`.execute(db);
		await finish(run, 3);
		expect(await spendToday(db, "ann", TERMS)).toEqual({ spentUsd: 0, heldUsd: 0, uncounted: 0 });
	});

	test("simulated spend does not count against a real model's budget", async () => {
		const { database, db, claim, accept, finish } = await open(await newStore());
		const [ended] = [await claim(await accept()), await claim(await accept())];
		await finish(ended, 10);
		const real = { ...TERMS, simulated: false };
		const { runId } = await acceptMessage(database, { user: "ann", text: "hi" }, real);
		await finish(await claimRun(database, runId, real), 1);
		expect(await spendToday(db, "ann", real)).toEqual({ spentUsd: 1, heldUsd: 0, uncounted: 0 });
		expect(await spendToday(db, "ann", TERMS)).toEqual({ spentUsd: 10, heldUsd: 4, uncounted: 0 });
	});

	test("a page of events is bounded in bytes, but never empty", async () => {
		const { database, db, claim, accept } = await open(await newStore());
		const run = await claim(await accept());
		await storeAppends(
			database,
			[300_000, 150_000, 150_000, 1].map((size, index) => text(run, index + 1, "x".repeat(size))),
		);
		const seqsAfter = async (after) => (await readEvents(db, { runId: run.id, after })).map(({ seq }) => seq);
		expect([await seqsAfter(0), await seqsAfter(1), await seqsAfter(3)]).toEqual([[1], [2, 3], [4]]);
	});

	test("a database from a newer release is refused", async () => {
		const { db } = await open(await newStore());
		await sql`insert into kysely_migration values ('9999-future', '2999-01-01T00:00:00.000Z')`.execute(db);
		await expect(migrate(db)).rejects.toThrow(/9999-future.*this release or an older one/);
	});
});

onPostgres("on PostgreSQL alone", (postgres) => {
	test("a worker frozen inside a write loses its lock, so the run can be taken over and the write never lands", async () => {
		const { database, db, claim, accept } = await open({ env: { DATABASE_URL: await postgres().createDatabase() } });
		const run = await claim(await accept());
		let takeover = Promise.resolve();
		// The last step before the commit stands still until the claim is through.
		const frozen = { ...database, announce: () => (takeover = claim(run.id)) };
		await expect(storeAppends(frozen, [text(run, 1, "stale")])).rejects.toThrow();
		expect(await takeover).toMatchObject({ epoch: 2, last_seq: 0 });
		expect(await readEvents(db, { runId: run.id, after: 0 })).toEqual([]);
	});
});
