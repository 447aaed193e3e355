import { describe, expect, test } from "vitest";
import { storeAppends } from "../../src/store/append-events.js";
import { readEvents } from "../../src/store/read-events.js";
import { approvalTests } from "../stores/approvals.js";
import { budgetTests } from "../stores/budget.js";
import { conversationTests } from "../stores/conversations.js";
import { recoveryTests } from "../stores/recovery.js";
import { releasedTests } from "../stores/released.js";
import { searchTests } from "../stores/search.js";
import { openStore, storeTests, textAppend } from "../stores/store.js";
import { onPostgres } from "./on-postgres.js";

const SUITES = [storeTests, conversationTests, searchTests, releasedTests, approvalTests, budgetTests, recoveryTests];

onPostgres("on PostgreSQL", (postgres) => {
	const newStore = async () => ({ env: { DATABASE_URL: await postgres().createDatabase() } });
	for (const suite of SUITES) describe(suite.name, () => suite(newStore));

	test("a worker frozen inside a write loses its lock, so the run can be taken over and the write never lands", async () => {
		const { database, db, claim, accept } = await openStore(await newStore());
		const run = await claim(await accept());
		let takeover = Promise.resolve();
		// The last step before the commit stands still until the claim is through.
		const frozen = { ...database, announce: () => (takeover = claim(run.id)) };
		await expect(storeAppends(frozen, [textAppend(run, 1, "stale")])).rejects.toThrow();
		expect(await takeover).toMatchObject({ epoch: 2, last_seq: 0 });
		expect(await readEvents(db, { runId: run.id, after: 0 })).toEqual([]);
	});
});
