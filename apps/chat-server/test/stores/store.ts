import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { openPostgres } from "../../src/cluster/postgres.js";
import { Turns } from "../../src/runs/turns.js";
import { storeAppends } from "../../src/store/append-events.js";
import { migrate } from "../../src/store/migrations.js";
import { readEvents } from "../../src/store/read-events.js";
import { spendOfDay } from "../../src/store/spend.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { NO_SUMMARY } from "../../src/store/tables.js";
import { writerOn, writesThrough } from "../../src/store/writes.js";

const dollars = (usd) => ({ usd, tokens: Infinity });
const BUDGET = { day: dollars(10), run: dollars(4), simulated: true };
const spend = (spent, held) => ({ spent: { usd: spent, tokens: 0 }, held: { usd: held, tokens: 0 }, exact: true });

export async function openStore({ env, data }) {
	const database = await (env.DATABASE_URL ? openPostgres(env.DATABASE_URL) : openSqlite(data));
	onTestFinished(() => database.close());
	const write = writesThrough(writerOn(database));
	const claim = (id, { user = "ann", budget = BUDGET } = {}) => write.claimRun({ id, user_name: user }, budget);
	const accept = async ({ budget = BUDGET, ...message } = {}) => {
		const terms = { budget, least: { usd: 0, tokens: 0 }, maxUnfinishedRuns: 9 };
		return (await write.acceptMessage({ user: "ann", text: "hi", ...message }, terms)).run_id;
	};
	const finish = (run, cost_usd) => {
		const summary = { ...NO_SUMMARY, status: "completed", finished_at: Date.now(), cost_usd };
		return write.storeAppends([{ run, summary, events: [{ seq: 1, type: "run.finished", data: "{}" }] }]);
	};
	return { database, db: database.db, write, claim, accept, finish };
}

export const textAppend = (run, seq, data) => ({ run, events: [{ seq, type: "text.delta", data }] });

export function storeTests(newStore) {
	test("a worker that was replaced, or that handed its run back, cannot write", async () => {
		const { database, db, write, claim, accept } = await openStore(await newStore());
		const id = await accept();
		const [replaced, current] = [await claim(id), await claim(id)];
		const appends = [
			textAppend(replaced, 1, "stale"),
			textAppend(replaced, 2, "stale"),
			textAppend(current, 1, "current"),
		];
		expect(await storeAppends(database, appends)).toEqual([false, false, true]);
		await write.releaseRun(current);
		expect(await storeAppends(database, [textAppend(current, 2, "late")])).toEqual([false]);
		expect(await readEvents(db, { runId: id, after: 0 })).toMatchObject([{ data: "current" }]);
	});

	test("repeating a commit that was in doubt stores and charges once", async () => {
		const { db, claim, accept, finish } = await openStore(await newStore());
		const run = await claim(await accept());
		expect([await finish(run, 1.5), await finish(run, 1.5)]).toEqual([[true], [true]]);
		expect(await readEvents(db, { runId: run.id, after: 0 })).toHaveLength(1);
		expect(await spendOfDay(db, "ann", true)).toEqual(spend(1.5, 0));
		expect(await claim(run.id)).toBeUndefined();
	});

	test("a turn cannot be claimed before the one ahead of it has finished", async () => {
		const { claim, accept, finish } = await openStore(await newStore());
		const first = await claim(await accept());
		const second = await accept({ conversationId: first.conversation_id });
		expect(await claim(second)).toBeUndefined();
		await finish(first, 0);
		expect(await claim(second)).toMatchObject({ turn: 2 });
	});

	test("runs hold their allowances, wait for each other's, and the last gets what is left", async () => {
		const { claim, accept, finish } = await openStore(await newStore());
		const ids = [await accept(), await accept(), await accept()];
		const claimed = (await Promise.all(ids.map((id) => claim(id)))).filter(Boolean);
		expect(claimed).toMatchObject([{ allowance_usd: 4 }, { allowance_usd: 4 }]);
		for (const run of claimed) await finish(run, 3.5);
		expect(await claim(ids.find((id) => !claimed.some((run) => run.id === id)))).toMatchObject({ allowance_usd: 3 });
	});

	test("as many runs start as the budget holds, whatever the sums' rounding", async () => {
		const { claim, accept } = await openStore(await newStore());
		const budget = { ...BUDGET, day: dollars(0.3), run: dollars(0.1) };
		for (let run = 0; run < 3; run++)
			expect(await claim(await accept(), { budget })).toMatchObject({ allowance_usd: 0.1 });
	});

	test("yesterday's runs do not count against today", async () => {
		const { db, claim, accept, finish } = await openStore(await newStore());
		const run = await claim(await accept());
		await sql`update runs set started_at = started_at - 86400000`.execute(db);
		await finish(run, 3);
		expect(await spendOfDay(db, "ann", true)).toEqual(spend(0, 0));
	});

	test("simulated spend does not count against a real model's budget", async () => {
		const { db, claim, accept, finish } = await openStore(await newStore());
		const [ended] = [await claim(await accept()), await claim(await accept())];
		await finish(ended, 10);
		const real = { ...BUDGET, simulated: false };
		await finish(await claim(await accept({ budget: real }), { budget: real }), 1);
		expect(await spendOfDay(db, "ann", false)).toEqual(spend(1, 0));
		expect(await spendOfDay(db, "ann", true)).toEqual(spend(10, 4));
	});

	test("users take turns, however long the first one's backlog, and runs that must wait for budget are not offered", async () => {
		const { db, claim, accept, finish } = await openStore(await newStore());
		const first = await accept({ user: "flood" });
		await sql`
			with recursive copies(n) as (select 1 union all select n + 1 from copies where n < 2500)
			insert into conversations select 'c' || n, 'flood', null, 1, n, n from copies`.execute(db);
		await sql`
			insert into runs (id, conversation_id, user_name, turn, status, epoch, attempts, allowance_usd, cancel_requested,
				simulated, settled_seq, agents, cost_usd, unpriced_requests, inexact_requests, created_at)
			select id, id, user_name, 1, 'queued', 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, created_at + 9e12
			from conversations where title is null`.execute(db);
		const [ann, annAgain, bob] = [await accept(), await accept(), await accept({ user: "bob" })];
		const turns = new Turns(db, () => BUDGET);
		const owners = { [first]: "flood", [ann]: "ann", [annAgain]: "ann", [bob]: "bob" };
		const served = [];
		for (let slot = 0; slot < 3; slot++) {
			const [id] = await turns.next(1, new Set());
			served.push(owners[id]);
			await finish(await claim(id, { user: owners[id] }), 0);
		}
		expect(served.toSorted()).toEqual(["ann", "bob", "flood"]);
		// A budget of $10 holds two runs of $4.
		expect((await turns.next(256, new Set(["c1"]))).filter((id) => !owners[id])).toEqual(["c2"]);
	});

	test("a page of events is bounded in bytes, but never empty", async () => {
		const { database, db, claim, accept } = await openStore(await newStore());
		const run = await claim(await accept());
		await storeAppends(
			database,
			[300_000, 150_000, 150_000, 1].map((size, index) => textAppend(run, index + 1, "x".repeat(size))),
		);
		const seqsAfter = async (after) => (await readEvents(db, { runId: run.id, after })).map(({ seq }) => seq);
		expect([await seqsAfter(0), await seqsAfter(1), await seqsAfter(3)]).toEqual([[1], [2, 3], [4]]);
	});

	test("a database from a newer release is refused", async () => {
		const { db } = await openStore(await newStore());
		await sql`insert into kysely_migration values ('9999-future', '2999-01-01T00:00:00.000Z')`.execute(db);
		await expect(migrate(db)).rejects.toThrow(/9999-future.*this release or an older one/);
	});
}
