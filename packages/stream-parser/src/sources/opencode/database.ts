import { existsSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type Sqlite from "libsql";
import type { Row } from "../json.js";
import { type DocumentFormat, type DocumentOutput, UnreadableError } from "../source.js";
import { readTables, type Select } from "./tables.js";

const LOCK_WAIT_MS = 2000;
const NEWER = "is in a layout that this release of fanmeter does not know. Update fanmeter";

/** Other programs' databases lie in home folders too, and only OpenCode's name tells its own. */
const isNamed = (path: string) => /^opencode.*\.db$/.test(basename(path));

export const database: DocumentFormat = {
	named: isNamed,
	recognises: (head, path) => head.toString("latin1", 0, 16) === "SQLite format 3\0" || isNamed(path),
	async read(path, out) {
		const Database = await loadSqlite();
		const modified = statSync(path).mtimeMs;
		const atRest = await isAtRest(path);
		// A connection holds its file until its statements are collected, but lets an attached one go at once.
		const connection = new Database(":memory:", { timeout: LOCK_WAIT_MS });
		try {
			connection.prepare("attach ? as store").run([`${pathToFileURL(path)}?${atRest ? "immutable=1" : "mode=ro"}`]);
			readSnapshot(connection, path, out);
		} catch (error) {
			throw explain(error);
		} finally {
			connection.close();
		}
		if (atRest && statSync(path).mtimeMs !== modified)
			throw new UnreadableError("it changed while it was read. Try again");
	},
};

async function loadSqlite(): Promise<typeof Sqlite> {
	try {
		return (await import("libsql")).default;
	} catch (error) {
		const cause = (error as Error).message.split("\n")[0];
		throw new UnreadableError(`the SQLite library, libsql, did not load (${cause})`);
	}
}

/** It uses a write-ahead log and has none, so nothing has it open. Even a reader would make one, in OpenCode's folder. */
async function isAtRest(path: string): Promise<boolean> {
	const file = await open(path);
	const { buffer } = await file.read(Buffer.alloc(1), 0, 1, 18).finally(() => file.close());
	return buffer[0] === 2 && !existsSync(`${path}-wal`);
}

/** One transaction, so that all queries see the same moment while OpenCode writes. */
function readSnapshot(connection: Sqlite.Database, path: string, out: DocumentOutput): void {
	const statements = new Map<string, Sqlite.Statement>();
	const select: Select = (query, ...values) => {
		const statement = statements.get(query) ?? connection.prepare(query);
		statements.set(query, statement);
		return statement.all(values) as Row[];
	};
	connection.exec("begin");
	try {
		const tables = Array.from(select("select name from store.sqlite_master where type = 'table'"), ({ name }) => name);
		checkLayout(tables, path, out);
		readTables(select, new Set(tables), out);
	} finally {
		connection.exec("rollback; detach store");
	}
}

function checkLayout(tables: unknown[], path: string, out: DocumentOutput): void {
	if (tables.length > 0 && !tables.includes("session") && !tables.includes("session_v2")) {
		throw new UnreadableError(isNamed(path) ? `its database ${NEWER}` : "it is a SQLite database, but not OpenCode's");
	}
	if (tables.some((name) => /^session_v(?!2$)\d+$/.test(String(name)))) out.skip(`a part of its database ${NEWER}`);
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
