import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type Sqlite from "libsql";
import type { Row } from "../json.js";
import { type DocumentFormat, type DocumentOutput, UnreadableError } from "../source.js";
import { splitTables } from "./split.js";
import { readTables, type Select } from "./tables.js";

const LOCK_WAIT_MS = 2000;
const NEWER = "is in a layout that this release of fanmeter does not know. Update fanmeter";

/** Other programs' databases lie in home folders too, and only OpenCode's name tells its own. */
const isNamed = (path: string) => /^opencode.*\.db$/.test(basename(path));

const isNewer = (table: unknown) => /^session_v(?!2$)\d+$/.test(String(table));

export const database: DocumentFormat = {
	named: isNamed,
	recognises: (head, path) => head.toString("latin1", 0, 16) === "SQLite format 3\0" || isNamed(path),
	read: (path, out) =>
		withTables(path, (select, tables) => {
			checkLayout([...tables], path, out);
			readTables(select, tables, out);
		}),
	// Reading it whole then says what is wrong with it.
	split: (path) =>
		withTables(path, (select, tables) => ([...tables].some(isNewer) ? [] : splitTables(select, tables))).catch(
			() => [],
		),
};

/** One transaction, so that all queries see the same moment while OpenCode writes. */
async function withTables<Result>(
	path: string,
	use: (select: Select, tables: Set<unknown>) => Result,
): Promise<Result> {
	const Database = await loadSqlite();
	const modified = statSync(path).mtimeMs;
	const atRest = isAtRest(path);
	// A connection holds its file until its statements are collected, but lets an attached one go at once.
	const connection = new Database(":memory:", { timeout: LOCK_WAIT_MS });
	try {
		connection.prepare("attach ? as store").run([`${pathToFileURL(path)}?${atRest ? "immutable=1" : "mode=ro"}`]);
		const result = readSnapshot(connection, use);
		if (!atRest || statSync(path).mtimeMs === modified) return result;
		throw new UnreadableError("it changed while it was read. Try again");
	} catch (error) {
		throw explain(error);
	} finally {
		connection.close();
	}
}

async function loadSqlite(): Promise<typeof Sqlite> {
	try {
		return (await import("libsql")).default;
	} catch (error) {
		const cause = (error as Error).message.split("\n")[0];
		throw new UnreadableError(`the SQLite library, libsql, did not load (${cause})`);
	}
}

/** It uses a write-ahead log and has none, so nothing has it open. Even a reader would make one, in OpenCode's folder. */
function isAtRest(path: string): boolean {
	if (existsSync(`${path}-wal`)) return false;
	const [file, version] = [openSync(path, "r"), Buffer.alloc(1)];
	try {
		return readSync(file, version, 0, 1, 18) === 1 && version[0] === 2;
	} finally {
		closeSync(file);
	}
}

function readSnapshot<Result>(
	connection: Sqlite.Database,
	use: (select: Select, tables: Set<unknown>) => Result,
): Result {
	const statements = new Map<string, Sqlite.Statement>();
	const select: Select = (query, ...values) => {
		const statement = statements.get(query) ?? connection.prepare(query);
		statements.set(query, statement);
		return statement.all(values) as Row[];
	};
	connection.exec("begin");
	try {
		const tables = Array.from(select("select name from store.sqlite_master where type = 'table'"), ({ name }) => name);
		return use(select, new Set(tables));
	} finally {
		connection.exec("rollback; detach store");
	}
}

function checkLayout(tables: unknown[], path: string, out: DocumentOutput): void {
	if (tables.length > 0 && !tables.includes("session") && !tables.includes("session_v2")) {
		throw new UnreadableError(isNamed(path) ? `its database ${NEWER}` : "it is a SQLite database, but not OpenCode's");
	}
	if (tables.some(isNewer)) out.skip(`a part of its database ${NEWER}`);
}

function explain(error: unknown): unknown {
	const { code, message } = error as { code?: unknown; message: string };
	if (typeof code !== "string" || !code.startsWith("SQLITE_")) return error;
	if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return new UnreadableError("its database is locked. Try again");
	// The queries are fixed, so one that is refused names a table or a column that has gone.
	if (code === "SQLITE_ERROR") return new UnreadableError(`its database ${NEWER} (${message})`);
	const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test(code);
	return new UnreadableError(`its database ${isDamaged ? "is damaged" : "cannot be opened"} (${message})`);
}
