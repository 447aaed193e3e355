import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, SqliteDialect, sql } from "kysely";
import Sqlite from "libsql";
import { LRUCache } from "lru-cache";
import { messageOf, StartupError } from "../errors.js";
import type { Database } from "./database.js";
import { migrate } from "./migrations.js";
import type { Tables } from "./tables.js";

export const SQLITE_FILE = "fanmeter.db";

const PRAGMAS = [
	"busy_timeout = 1000",
	"journal_mode = wal",
	"synchronous = full",
	"foreign_keys = on",
	"temp_store = memory",
	// Busy runs rewrite the same few pages, and a checkpoint copies each page once however often it changed.
	"wal_autocheckpoint = 10000",
];

export async function openSqlite(folder: string): Promise<Database> {
	const { lock, file } = openFiles(folder);
	const prepare = file.prepare.bind(file);
	// Kysely prepares each query anew, which takes longer than running it.
	const statements = new LRUCache<string, Sqlite.Statement<unknown[]>>({
		max: 200,
		memoMethod: (text) => prepare(text),
	});
	file.prepare = ((text) => statements.memo(text)) as typeof prepare;
	const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: file }) });
	// Kysely opens no transaction for SQLite's migrations, and a kill half way must not leave half a schema.
	file.exec("begin");
	await migrate(db);
	file.exec("commit");
	return {
		db,
		// There is one connection, so no two transactions overlap at all.
		forUser: (_user, work) => db.transaction().execute(work),
		batch(rows, columns) {
			const fields = Object.keys(columns).map((name) => `value ->> '${name}' as ${name}`);
			return sql`(select ${sql.raw(fields.join())} from json_each(${JSON.stringify(rows)})) as batch`;
		},
		lockRuns: sql``,
		announce: async () => {},
		async close() {
			file.exec("pragma wal_checkpoint(truncate)");
			await db.destroy();
			lock.close();
		},
	};
}

function openFiles(folder: string): { lock: Sqlite.Database; file: Sqlite.Database } {
	try {
		mkdirSync(folder, { recursive: true, mode: 0o700 });
		// The system frees this lock however the process ends. It is a file of its own so that backups can read the data.
		const lock = new Sqlite(join(folder, "server.lock"));
		lock.exec("pragma journal_mode = off; begin exclusive");
		const file = new Sqlite(join(folder, SQLITE_FILE));
		for (const pragma of PRAGMAS) file.exec(`pragma ${pragma}`);
		return { lock, file };
	} catch (error) {
		if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") {
			throw new StartupError(`Another server is using ${folder}. Stop it, or choose another folder with --data.`);
		}
		throw new StartupError(`Cannot open the data in ${folder}: ${messageOf(error)}. Choose a folder with --data.`);
	}
}
