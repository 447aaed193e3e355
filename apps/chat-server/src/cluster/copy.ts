import { existsSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { StartupError } from "../errors.js";
import type { Queries } from "../store/database.js";
import { openSqlite, SQLITE_FILE } from "../store/sqlite.js";
import type { Tables } from "../store/tables.js";
import { connectPostgres } from "./postgres.js";

const PAGE_ROWS = 100;

/** Each table after those it refers to. A table added to `Tables` and not here fails to compile. */
const NOTHING_COPIED: Record<keyof Tables, number> = {
	settings: 0,
	daily_spend: 0,
	conversations: 0,
	deleted_conversations: 0,
	runs: 0,
	messages: 0,
	events: 0,
	answers: 0,
	search_texts: 0,
};

/** Copies a stopped server's data in one transaction, so that all of it arrives or none. Gives the rows in each table. */
export async function copyToPostgres(folder: string, url: string): Promise<Record<keyof Tables, number>> {
	if (!existsSync(join(folder, SQLITE_FILE))) {
		throw new StartupError(`There is no ${SQLITE_FILE} in ${folder}. Name the server's data folder with --data.`);
	}
	const source = await openSqlite(folder);
	const [target] = await connectPostgres(url);
	const copied = { ...NOTHING_COPIED };
	try {
		await target.transaction().execute(async (trx) => {
			await claimEmpty(trx);
			for (const table of Object.keys(copied) as (keyof Tables)[])
				copied[table] = await copyTable(source.db, trx, table);
		});
		return copied;
	} finally {
		await target.destroy();
		await source.close();
	}
}

async function claimEmpty(trx: Queries): Promise<void> {
	await sql`lock table conversations in exclusive mode`.execute(trx);
	const { rows } = await sql`select 1 from conversations union all select 1 from daily_spend limit 1`.execute(trx);
	if (rows.length > 0) {
		throw new StartupError(
			"That database has been used already, so nothing was copied. Name an empty one in DATABASE_URL.",
		);
	}
	// A server that only started there has made a token. The folder's takes its place.
	await trx.deleteFrom("settings").execute();
}

async function copyTable(source: Queries, target: Queries, table: keyof Tables): Promise<number> {
	const name = sql.table(table);
	let count = 0;
	for (let after = 0; ; ) {
		const { rows } = await sql<{ place: number }>`
			select rowid as place, * from ${name} where rowid > ${after} order by rowid limit ${PAGE_ROWS}`.execute(source);
		const last = rows.at(-1);
		if (!last) return count;
		// Fields are matched to columns by name, and `place` matches none.
		const records = sql`json_populate_recordset(null::${name}, ${JSON.stringify(rows)})`;
		count += Number((await sql`insert into ${name} select * from ${records}`.execute(target)).numAffectedRows);
		after = last.place;
	}
}
