import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { foldEvents } from "@fanmeter/events";
import { clientOf, metricOf } from "../../../apps/chat-server/test/client.js";
import { type SeedOptions, seedConversation } from "../../../apps/chat-server/test/seed.js";
import { cleanUp, startServer, type TestServer, temporaryFolder } from "../../../apps/chat-server/test/server.js";
import { delayOf, forkModel, fourTasks, listen, percentile } from "./load.js";

const RUNS = 200;
/** What each child streams: about 330 tokens, which take the simulator a little over 2 s. */
const CHUNKS = 50;

interface Load {
	title: string;
	arrivalSeconds: number;
}

const verdict = (met: boolean): string => (met ? "met" : "MISSED");

function peakMegabytes(pid: number | undefined): number {
	return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) / 1e6;
}

async function underLoad(server: TestServer, { title, arrivalSeconds }: Load): Promise<void> {
	const client = clientOf(server);
	const cpuBefore = await metricOf(server, "process_cpu_seconds_total");
	const start = performance.now();
	const delays: number[] = [];
	const chunksBySecond: number[] = [];
	let [events, open, mostOpen] = [0, 0, 0];
	const runs = Array.from({ length: RUNS }, async (_, index) => {
		await sleep((index * arrivalSeconds * 1000) / RUNS);
		await listen(server, await client.send(fourTasks(CHUNKS)), (event) => {
			events += 1;
			if (event.type === "run.started") mostOpen = Math.max(mostOpen, ++open);
			if (event.type === "run.finished") open -= 1;
			const delay = delayOf(event);
			if (delay === undefined) return;
			delays.push(delay);
			const second = Math.floor((performance.now() - start - delay) / 1000);
			chunksBySecond[second] = (chunksBySecond[second] ?? 0) + 1;
		});
	});
	await Promise.all(runs);
	const cpu = (await metricOf(server, "process_cpu_seconds_total")) - cpuBefore;
	const [p50, p95, p99] = [0.5, 0.95, 0.99].map((fraction) => percentile(delays, fraction)) as [number, number, number];
	const megabytes = peakMegabytes(server.child.pid);
	const lost = RUNS * 4 * CHUNKS - delays.length;
	console.log(
		`${title}: ${mostOpen} runs at once, up to ${Math.max(...Object.values(chunksBySecond))} chunks a second`,
	);
	console.log(`  events: ${events}, chunks lost: ${lost} (target 0: ${verdict(lost === 0)})`);
	console.log(
		`  model chunk to client: p50 ${p50.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms, p99 ${p99.toFixed(0)} ms (target p95 under 50: ${verdict(p95 < 50)})`,
	);
	console.log(`  peak memory so far: ${megabytes.toFixed(0)} MB (target under 400: ${verdict(megabytes < 400)})`);
	console.log(`  server CPU: ${cpu.toFixed(1)} s in ${((performance.now() - start) / 1000).toFixed(1)} s`);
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
		`  ${shape.turns} x ${shape.eventsPerTurn} events, ${agents.length} agents in the newest turn: ${ms.toFixed(0)} ms (target under 1000: ${verdict(ms < 1000)})`,
	);
	await server.kill();
}

const model = await forkModel(1);
try {
	console.log(`${RUNS} simulated runs, each with 4 children of ${CHUNKS} chunks and a listener, on SQLite`);
	// Every run holds $5 of the budget, and one that had to wait for it would not be running with the rest.
	const server = await startServer({ env: { FANMETER_SIM_URL: model.url }, config: { daily_budget_usd: 10_000 } });
	await underLoad(server, { title: "Sent over 10 s, to a server just started", arrivalSeconds: 10 });
	await underLoad(server, { title: "Sent over 10 s, again", arrivalSeconds: 10 });
	await underLoad(server, { title: "Sent in one instant", arrivalSeconds: 0 });
	await server.stop();
	console.log("Opening a conversation of 100,000 events, as the first request to a fresh server");
	await opening({ turns: 200, eventsPerTurn: 500, deltasPerChild: 100 });
	await opening({ turns: 1, eventsPerTurn: 100_000 });
} finally {
	model.stop();
	await cleanUp();
}
