import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { Kysely, PostgresDialect, sql } from "kysely";
import PQueue from "p-queue";
import pg from "pg";
import { messageOf, StartupError } from "../errors.js";
import type { Database } from "../store/database.js";
import { migrate } from "../store/migrations.js";
import type { Tables } from "../store/tables.js";
import { sendNotice } from "./notices.js";

const POOL_SIZE = 10;
const SILENCE_MS = 15_000;

type ConnectionSetting = "connectionString" | "application_name" | "keepAlive" | "connectionTimeoutMillis";

/** For every connection: the store's, the queue's and the listener's. */
export function connectionConfig(url: string): Pick<pg.PoolConfig, ConnectionSetting> {
	return { connectionString: url, application_name: "fanmeter", keepAlive: true, connectionTimeoutMillis: 5000 };
}

export async function connectPostgres(url: string, config: pg.PoolConfig = {}): Promise<[Kysely<Tables>, pg.Pool]> {
	const types = new pg.TypeOverrides();
	// Our bigints are times and counts, far below 2^53.
	types.setTypeParser(pg.types.builtins.INT8, Number);
	const pool = new pg.Pool({ ...connectionConfig(url), ...config, types });
	// The query that a lost connection fails reports it. Unheard, these events would end the process.
	pool.on("error", () => {});
	pool.on("connect", (client) => client.on("error", () => {}));
	const { rows } = await pool.query("show server_encoding").catch((error) => {
		throw new StartupError(`Cannot reach PostgreSQL: ${messageOf(error)}. Check DATABASE_URL and that it is running.`);
	});
	const encoding = rows[0].server_encoding;
	if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
		throw new StartupError(`The database's encoding is ${encoding}, which cannot hold all text. Create one with UTF8.`);
	}
	const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
	await migrate(db);
	return [db, pool];
}

export async function openPostgres(url: string): Promise<Database & { origin: string }> {
	// A server frozen inside a transaction must lose its locks, or nobody could take over its runs.
	const [db, pool] = await connectPostgres(url, { max: POOL_SIZE, idle_in_transaction_session_timeout: 3000 });
	dropSilentConnections(pool);
	const origin = randomUUID();
	// Transactions that wait for one busy user's lock must not take the whole pool from the journal.
	const lockers = new PQueue({ concurrency: POOL_SIZE / 2 });
	return {
		db,
		origin,
		forUser: (user, work) =>
			lockers.add(() =>
				db.transaction().execute(async (trx) => {
					await sql`select pg_advisory_xact_lock(hashtextextended(${`fanmeter user ${user}`}, 0))`.execute(trx);
					return work(trx);
				}),
			),
		batch(rows, columns) {
			const fields = Object.entries(columns).map(([name, type]) => `${name} ${type}`);
			return sql`json_to_recordset(${JSON.stringify(rows)}) as batch(${sql.raw(fields.join())})`;
		},
		lockRuns: sql`for no key update of runs`,
		announce: (trx, notice) => sendNotice(trx, origin, notice),
		// PostgreSQL offers no way to overwrite a row. Its own vacuum frees the space for later ones.
		eraseDeleted: async () => {},
		close: () => db.destroy(),
	};
}

/** pg's own `query_timeout` would hand the connection back to the pool with its transaction still open. */
function dropSilentConnections(pool: pg.Pool): void {
	const socketUnder = (client: pg.PoolClient): Socket => client.connection.stream as Socket;
	pool.on("acquire", (client) => {
		const socket = socketUnder(client);
		if (socket.listenerCount("timeout") === 0) socket.on("timeout", () => socket.destroy());
		socket.setTimeout(SILENCE_MS);
	});
	pool.on("release", (_error, client) => socketUnder(client).setTimeout(0));
}
