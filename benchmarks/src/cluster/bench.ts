import { metricOf } from "../../../apps/chat-server/test/client.js";
import { cleanUp, startServer, type TestServer } from "../../../apps/chat-server/test/server.js";
import {
	hasPostgres,
	notifyingCommitRate,
	type Postgres,
	query,
	startPostgres,
} from "../../../apps/chat-server/test/system/postgres.js";
import { forkServer, fourTasks, listen, readCpuMs, startRun, sum } from "../server/load.js";

const USERS = Array.from({ length: 8 }, (_, index) => `user${index}`);
const CLIENTS = 32;
const WARM_UP_RUNS = 100;
const RUNS = 300;
const CHUNKS = 10;

/** Each client starts a conversation, sends a message and follows its run to the end, over and over. */
async function drive(servers: TestServer[], runs: number): Promise<void> {
	let started = 0;
	async function keepSending(index: number): Promise<void> {
		const server = {
			...(servers[index % servers.length] as TestServer),
			token: `secret-of-${USERS[index % USERS.length]}`,
		};
		while (started++ < runs) await listen(await startRun(server, fourTasks(CHUNKS)));
	}
	await Promise.all(Array.from({ length: CLIENTS }, (_, index) => keepSending(index)));
}

async function measure(count: number, modelUrl: string, postgres?: Postgres): Promise<Record<string, number | string>> {
	const DATABASE_URL = await postgres?.createDatabase();
	const FANMETER_TOKENS = USERS.map((user) => `${user}:secret-of-${user}`).join();
	const options = { env: { DATABASE_URL, FANMETER_TOKENS, FANMETER_SIM_URL: modelUrl, FANMETER_LOG_LEVEL: "warn" } };
	const servers = await Promise.all(Array.from({ length: count }, () => startServer(options)));
	const read = async (): Promise<Record<"ms" | "servers" | "database" | "commits", number>> => ({
		ms: performance.now(),
		servers: sum(servers.map(({ child }) => readCpuMs(child.pid as number))),
		database: postgres ? readCpuMs(postgres.pid()) : 0,
		commits: sum(await Promise.all(servers.map((server) => metricOf(server, "fanmeter_journal_commit_seconds_count")))),
	});
	await drive(servers, WARM_UP_RUNS * count);
	const before = await read();
	await drive(servers, RUNS);
	const after = await read();
	const seconds = (after.ms - before.ms) / 1000;
	const tenths = (value: number): number => Number(value.toFixed(1));
	const usage = `select (select numbackends - 1 from pg_stat_database where datname = current_database()) as connections,
		(pg_total_relation_size('events') + pg_total_relation_size('runs')) / (select count(*) from runs) / 1000 as kb`;
	const [stored] = DATABASE_URL ? await query(DATABASE_URL, usage) : [];
	await Promise.all(servers.map((server) => server.stop()));
	return {
		"runs/s": tenths(RUNS / seconds),
		"server CPU ms/run": tenths((after.servers - before.servers) / RUNS),
		"journal commits/s": Math.round((after.commits - before.commits) / seconds),
		...(stored && {
			"PostgreSQL CPU ms/run": tenths((after.database - before.database) / RUNS),
			connections: stored.connections,
			"KB/run": Number(stored.kb),
		}),
	};
}

if (hasPostgres) {
	const [model, postgres] = await Promise.all([forkServer("model", Infinity), startPostgres()]);
	try {
		console.log(
			`${RUNS} simulated runs of 4 children and ${4 * CHUNKS} chunks, from ${CLIENTS} clients, with a model that answers at once`,
		);
		console.table({
			"1 server, SQLite": await measure(1, model.url),
			"1 server, PostgreSQL": await measure(1, model.url, postgres),
			"2 servers, PostgreSQL": await measure(2, model.url, postgres),
		});
		const rate = await notifyingCommitRate(await postgres.createDatabase(), 8, 3);
		console.log(`PostgreSQL alone, 8 connections: ${rate.toFixed(0)} commits a second that write a row and notify`);
	} finally {
		model.stop();
		await cleanUp();
		await postgres.remove();
	}
}
