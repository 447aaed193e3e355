import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { openAgent } from "./agent/agent.js";
import { messageOf, StartupError } from "./errors.js";
import { buildApp } from "./http/app.js";
import type { App, Context } from "./http/context.js";
import { Streams } from "./http/streams.js";
import { Health } from "./observe/health.js";
import { createLog } from "./observe/log.js";
import { Metrics } from "./observe/metrics.js";
import { Dispatcher } from "./runs/dispatcher.js";
import { Feed } from "./runs/feed.js";
import type { Storage } from "./runs/storage.js";
import { readConfig } from "./settings/config.js";
import { readEnvironment } from "./settings/environment.js";
import { writesThrough } from "./store/writes.js";

const CLOSE_WAIT_MS = 5000;
const LAST_EVENTS_MS = 1000;

export interface ServeOptions {
	host: string;
	port: number;
	data: string;
	config?: string;
	version: string;
}

/** Runs the server until it has been told to stop and has drained. */
export async function serve(options: ServeOptions): Promise<void> {
	const env = readEnvironment(process.env);
	const log = createLog(env.FANMETER_LOG_LEVEL);
	const config = await readConfig(options.config, { simulated: env.FANMETER_MODEL === undefined });
	const agent = await openAgent(env, config);
	const storage = await openStorage(env.DATABASE_URL, options.data);
	const health = new Health(storage.writer, agent, log);
	const store = { db: storage.db, write: writesThrough(health.watchedWriter) };
	const tokens = env.FANMETER_TOKENS ?? [{ user: "owner", secret: await store.write.firstToken() }];
	const metrics = new Metrics(agent);
	const parts = { store, feed: new Feed(store.db), agent, config, log, metrics };
	const dispatcher = new Dispatcher(parts);
	const streams = new Streams(config.server.streams_per_user, metrics);
	const [draining, impatient] = [new AbortController(), new AbortController()];
	const context = {
		...parts,
		dispatcher,
		health,
		streams,
		tokens,
		version: options.version,
		draining: draining.signal,
	};
	const app = await buildApp(context);
	const url = await listen(app, options);
	await storage.attach(dispatcher, parts.feed);

	const stopping = once(draining.signal, "abort");
	for (const name of ["SIGTERM", "SIGINT"])
		process.on(name, () => (draining.signal.aborted ? impatient : draining).abort());
	for (const warning of listWarnings(context)) log.warn(warning);
	const model = agent.simulated ? "a simulated model (set FANMETER_MODEL for a real one)" : agent.model;
	const link = env.FANMETER_TOKENS ? url : `${url}/#token=${tokens[0]?.secret}`;
	console.log(
		`fanmeter-server is running with ${model}.\nData: ${env.DATABASE_URL ? "PostgreSQL" : options.data}\nOpen ${link}`,
	);

	await stopping;
	await shutDown(app, context, storage, impatient.signal);
}

/** Each side is imported only when chosen, so one server never loads pg or BullMQ, and a cluster never loads SQLite. */
async function openStorage(databaseUrl: string | undefined, folder: string): Promise<Storage> {
	if (databaseUrl !== undefined) return (await import("./cluster/cluster.js")).joinCluster(databaseUrl);
	return (await import("./single/single.js")).standAlone(folder);
}

async function listen(app: App, { host, port }: ServeOptions): Promise<string> {
	try {
		await app.listen({ host, port });
	} catch (error) {
		throw new StartupError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Change --host or --port.`);
	}
	const reachable = host === "0.0.0.0" || host === "::" ? "localhost" : host;
	return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${(app.server.address() as AddressInfo).port}`;
}

function listWarnings({ agent, config, tokens }: Context): string[] {
	const strangers = Object.keys(config.users).filter((name) => !tokens.some(({ user }) => user === name));
	const guessable = tokens.filter(({ secret }) => secret.length < 16);
	return [
		...agent.unpriced.map((id) => `"${id}" has no known price, so daily_budget_tokens bounds it. Give it \`prices\`.`),
		...strangers.map((name) => `The config gives a budget to "${name}", who has no token.`),
		...guessable.map(({ user }) => `The token of "${user}" is under 16 characters, and could be guessed.`),
	];
}

/** Requests are still served while runs drain, so that their listeners see them to the end. */
async function shutDown(app: App, context: Context, storage: Storage, impatient: AbortSignal): Promise<void> {
	const { log, config, dispatcher, streams, health, agent } = context;
	const seconds = config.server.drain_seconds;
	log.info({ seconds }, "draining; signal again to stop now");
	const patience = sleep(seconds * 1000, undefined, { signal: impatient }).catch(() => {});
	const closed = (async (): Promise<void> => {
		await dispatcher.drain(patience);
		setTimeout(() => {
			streams.closeAll();
			app.server.closeAllConnections();
		}, LAST_EVENTS_MS);
		await app.close();
		health.close();
		await Promise.all([storage.close(), agent.close()]);
	})();
	// Closing waits on the database and on clients, and either may never answer. All that matters is on disk by now.
	await Promise.race([closed, patience.then(() => sleep(CLOSE_WAIT_MS))]);
	log.info("stopped");
}
