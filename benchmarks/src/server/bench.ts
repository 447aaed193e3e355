import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { foldEvents } from "@fanmeter/events";
import { clientOf } from "../../../apps/chat-server/test/client.js";
import { type SeedOptions, seedConversation } from "../../../apps/chat-server/test/seed.js";
import { cleanUp, startServer, temporaryFolder } from "../../../apps/chat-server/test/server.js";
import { ask, forkServer, fourTasks, listDelays, listen, percentile, readCpuMs, startRun } from "./load.js";

const { values: flags } = parseArgs({
	options: { rounds: { type: "string", default: "3" }, chunks: { type: "string", default: "50" } },
});
const RUNS = 200;
/** What each child streams. Fifty are about 330 tokens, which take the simulator a little over 2 s. */
const CHUNKS = Number(flags.chunks);
const ALL_CHUNKS = RUNS * 4 * CHUNKS;
const LOADS = [
	{ title: "Sent over 10 s", arrivalSeconds: 10 },
	{ title: "Sent in one instant", arrivalSeconds: 0 },
];

interface Contender {
	pid: number;
	start(text: string): Promise<IncomingMessage>;
}

type Figures = Record<"CPU a chunk, µs" | "p50, ms" | "p95, ms" | "runs at once" | "lost" | "peak memory, MB", number>;

async function underLoad({ pid, start }: Contender, arrivalSeconds: number): Promise<Figures> {
	const cpuBefore = readCpuMs(pid);
	const delays: number[] = [];
	let [open, mostOpen] = [0, 0];
	const runs = Array.from({ length: RUNS }, async (_, index) => {
		await sleep((index * arrivalSeconds * 1000) / RUNS);
		mostOpen = Math.max(mostOpen, ++open);
		await listen(await start(fourTasks(CHUNKS)), (event) => delays.push(...listDelays(event)));
		open -= 1;
	});
	await Promise.all(runs);
	return {
		"CPU a chunk, µs": ((readCpuMs(pid) - cpuBefore) * 1000) / ALL_CHUNKS,
		"p50, ms": percentile(delays, 0.5),
		"p95, ms": percentile(delays, 0.95),
		"runs at once": mostOpen,
		lost: ALL_CHUNKS - delays.length,
		"peak memory, MB": Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024,
	};
}

/** The median of each figure, but the worst of what was lost. */
function summarise(rounds: Figures[]): Figures {
	const pick = (name: keyof Figures): number =>
		percentile(
			rounds.map((round) => round[name]),
			name === "lost" ? 1 : 0.5,
		);
	const names = Object.keys(rounds[0] ?? {}) as (keyof Figures)[];
	return Object.fromEntries(names.map((name) => [name, Math.round(pick(name))])) as Figures;
}

async function compare(contenders: Record<"bare" | "fanmeter", Contender>, arrivalSeconds: number): Promise<void> {
	const rounds = { bare: [] as Figures[], fanmeter: [] as Figures[] };
	for (let round = 0; round < Number(flags.rounds); round++) {
		for (const name of ["bare", "fanmeter"] as const)
			rounds[name].push(await underLoad(contenders[name], arrivalSeconds));
	}
	const [bare, fanmeter] = [summarise(rounds.bare), summarise(rounds.fanmeter)];
	const [ratio, later] = [fanmeter["CPU a chunk, µs"] / bare["CPU a chunk, µs"], fanmeter["p95, ms"] - bare["p95, ms"]];
	const verdict = (met: boolean): string => (met ? "met" : "MISSED");
	console.table({ bare, fanmeter });
	console.log(`CPU: ${ratio.toFixed(2)} times the bare server's (at most 2: ${verdict(ratio <= 2)})`);
	console.log(`p95: ${later} ms later (at most 100: ${verdict(later <= 100)})`);
	console.log(`Lost: ${fanmeter.lost} (none: ${verdict(fanmeter.lost === 0)})\n`);
}

/** What the page does to open a conversation: read its turns, then fold the newest turn's compact events. */
async function opening(shape: SeedOptions): Promise<void> {
	const data = temporaryFolder();
	const id = await seedConversation(data, shape);
	const server = await startServer({ data });
	const client = clientOf(server);
	const start = performance.now();
	const { turns } = await client.conversation(id);
	const { agents } = foldEvents(await client.events(turns.at(-1)?.id ?? "", { query: "?compact=true" }));
	const ms = performance.now() - start;
	console.log(
		`  ${shape.turns} x ${shape.eventsPerTurn} events, ${agents.length} agents in the newest turn: ${ms.toFixed(0)} ms`,
	);
	await server.kill();
}

const model = await forkServer("model", 1);
const forwarder = await forkServer("bare", model.url);
try {
	console.log(`${RUNS} simulated runs, each with 4 children of ${CHUNKS} chunks and a listener, on SQLite.`);
	console.log(`Medians of ${flags.rounds} rounds in turn, after one to warm up.\n`);
	// Every run holds $5 of the budget, and one that had to wait for it would not be running with the rest.
	const server = await startServer({ env: { FANMETER_SIM_URL: model.url }, config: { daily_budget_usd: 10_000 } });
	const contenders = {
		bare: { pid: forwarder.pid, start: (text: string) => ask(forwarder, "/", { text }) },
		fanmeter: { pid: server.child.pid as number, start: (text: string) => startRun(server, text) },
	};
	await Promise.all(Object.values(contenders).map((contender) => underLoad(contender, 0)));
	for (const { title, arrivalSeconds } of LOADS) {
		console.log(title);
		await compare(contenders, arrivalSeconds);
	}
	await server.stop();
	console.log("Opening a conversation of 100,000 events, as the first request to a fresh server");
	await opening({ turns: 200, eventsPerTurn: 500, deltasPerChild: 100 });
	await opening({ turns: 1, eventsPerTurn: 100_000 });
} finally {
	forwarder.stop();
	model.stop();
	await cleanUp();
}
