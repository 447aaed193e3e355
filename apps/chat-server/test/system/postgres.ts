import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import getPort from "get-port";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";
const debianFolders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
const binaries = [...debianFolders.reverse(), ...(process.env.PATH ?? "").split(delimiter)].find((folder) =>
	["initdb", "pg_ctl", "postgres"].every((name) => existsSync(join(folder, name))),
);

export const hasPostgres = binaries !== undefined;
if (!hasPostgres) console.warn("Skipping what needs PostgreSQL: install it, or put initdb and pg_ctl on PATH.");

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A PostgreSQL of our own on a free loopback port, since the fault tests stop and start it. */
export async function startPostgres() {
	const folder = mkdtempSync(join(tmpdir(), "fanmeter-postgres-"));
	// PostgreSQL refuses to run as root.
	const idOf = (flag: string): number => Number(execFileSync("id", [flag, "postgres"]));
	const owner = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
	if (owner) chownSync(folder, owner.uid, owner.gid);
	const run = (name: string, ...flags: string[]): Promise<unknown> =>
		promisify(execFile)(join(binaries ?? "", name), ["-D", join(folder, "data"), ...flags], { ...owner, cwd: folder });

	const port = await getPort({ host: "127.0.0.1" });
	const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
	const start = (): Promise<unknown> => run("pg_ctl", "start", "-w", "-l", join(folder, "log"), "-o", settings);
	const stop = (mode: "fast" | "immediate"): Promise<unknown> => run("pg_ctl", "stop", "-w", "-m", mode);
	await run("initdb", "-U", "fanmeter", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
	await start();

	const urlOf = (database: string): string => `postgres://fanmeter@127.0.0.1:${port}/${database}`;
	let databases = 0;
	return {
		start,
		pid: (): number => Number.parseInt(readFileSync(join(folder, "data", "postmaster.pid"), "utf8"), 10),
		stop,
		/** Gives the URL of a new, empty database. */
		async createDatabase(): Promise<string> {
			const name = `test_${++databases}`;
			await query(urlOf("postgres"), `create database ${name}`);
			return urlOf(name);
		},
		async remove(): Promise<void> {
			await stop("immediate").catch(() => {});
			rmSync(folder, { recursive: true, force: true });
		},
	};
}

/** How many transactions a second the database commits for `clients` at once, when each writes a row and notifies. */
export async function notifyingCommitRate(url: string, clients: number, seconds: number): Promise<number> {
	await query(url, "create table probe (value integer)");
	const pool = new pg.Pool({ connectionString: url, max: clients });
	const end = performance.now() + seconds * 1000;
	let commits = 0;
	async function commitUntilEnd(): Promise<void> {
		for (; performance.now() < end; commits++) await pool.query("insert into probe values (1); notify probe");
	}
	await Promise.all(Array.from({ length: clients }, commitUntilEnd));
	await pool.end();
	return commits / seconds;
}

export async function query(url: string, text: string): Promise<pg.QueryResultRow[]> {
	const client = new pg.Client(url);
	await client.connect();
	return (await client.query(text).finally(() => client.end())).rows;
}
