import { appendFileSync, chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, SqliteDialect, sql } from "kysely";
import Sqlite from "libsql";
import { LRUCache } from "lru-cache";
import { messageOf, StartupError } from "../errors.js";
import type { Database, Queries } from "./database.js";
import { Eraser } from "./eraser.js";
import { migrate } from "./migrations.js";
import type { Tables } from "./tables.js";

export const SQLITE_FILE = "fanmeter.db";
const LOCK_FILE = "server.lock";
const OWNER_ONLY = 0o600;

const READER_PRAGMAS = ["busy_timeout = 1000", "temp_store = memory", "query_only = on"];
const WRITER_PRAGMAS = [
	"busy_timeout = 1000",
	"temp_store = memory",
	"journal_mode = wal",
	"synchronous = full",
	"foreign_keys = on",
	"secure_delete = on",
	// Busy runs rewrite the same few pages, and a checkpoint copies each page once however often it changed.
	"wal_autocheckpoint = 10000",
];

/** Opens a data folder as its one writer, on the calling thread. */
export async function openSqlite(folder: string): Promise<Database> {
	const { lock, file } = openFiles(folder);
	const db = queriesOn(file);
	// Kysely opens no transaction for SQLite's migrations, and a kill half way must not leave half a schema.
	file.exec("begin");
	await migrate(db);
	file.exec("commit");
	const eraser = new Eraser(file, db);
	await eraser.catchUp();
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
		eraseDeleted: () => eraser.afterDeletion(),
		async close() {
			eraser.close();
			file.exec("pragma wal_checkpoint(truncate)");
			await db.destroy();
			lock.close();
		},
	};
}

/** Reads a folder that a writer has open. It sees each commit at once, and never waits for one. */
export function readSqlite(folder: string): Queries {
	return queriesOn(connect(folder, READER_PRAGMAS));
}

function queriesOn(file: Sqlite.Database): Queries {
	// Kysely prepares each query anew, which takes longer than running it.
	const statements = new LRUCache<string, Sqlite.Statement<unknown[]>>({
		max: 200,
		memoMethod: (text) => file.prepare(text),
	});
	const prepare = (text: string): Sqlite.Statement<unknown[]> =>
		// After a full disk SQLite has rolled back by itself, and a failed rollback would hide that cause.
		statements.memo(text === "rollback" && !file.inTransaction ? "select 1" : text);
	return new Kysely<Tables>({ dialect: new SqliteDialect({ database: { prepare, close: () => file.close() } }) });
}

function connect(folder: string, pragmas: string[]): Sqlite.Database {
	const file = new Sqlite(join(folder, SQLITE_FILE));
	for (const pragma of pragmas) file.exec(`pragma ${pragma}`);
	return file;
}

/** SQLite would let everyone read a file that it makes. It gives the database's own mode to the log beside it. */
function keepPrivate(folder: string): void {
	for (const name of [SQLITE_FILE, LOCK_FILE]) appendFileSync(join(folder, name), "", { mode: OWNER_ONLY });
	const paths = [SQLITE_FILE, `${SQLITE_FILE}-wal`, `${SQLITE_FILE}-shm`, LOCK_FILE].map((name) => join(folder, name));
	for (const path of paths.filter((path) => existsSync(path))) chmodSync(path, OWNER_ONLY);
}

function openFiles(folder: string): { lock: Sqlite.Database; file: Sqlite.Database } {
	try {
		mkdirSync(folder, { recursive: true, mode: 0o700 });
		keepPrivate(folder);
		// The system frees this lock however the process ends. It is a file of its own so that backups can read the data.
		const lock = new Sqlite(join(folder, LOCK_FILE));
		lock.exec("pragma journal_mode = off; begin exclusive");
		return { lock, file: connect(folder, WRITER_PRAGMAS) };
	} catch (error) {
		if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") {
			throw new StartupError(`Another server is using ${folder}. Stop it, or choose another folder with --data.`);
		}
		throw new StartupError(`Cannot open the data in ${folder}: ${messageOf(error)}. Choose a folder with --data.`);
	}
}
