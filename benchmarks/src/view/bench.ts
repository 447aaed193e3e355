import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Meter } from "@fanmeter/metering";
import { median } from "@fanmeter/stats";
import { chromium, type Page } from "playwright-core";
import { executablePath } from "../../../apps/chat-server/test/system/browser/chromium.js";
import { writeCodexHistory } from "../codex/history.js";
import { ccusageSessions, fanmeter, home, node } from "../meter/harness.js";
import { writeHistory } from "../meter/history.js";

const ROUNDS = 5;
const KEY_PRESSES = 21;
/** One turn in sixteen spawns a subagent. */
const SESSION_TURNS = [4500, 16_500];
const CODEX_REQUESTS = 8200;
const [part] = process.argv.slice(2);
const runs = (name: string): boolean => part === undefined || part === name;

// Scripts for the page are text, since this project has no DOM types.
const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";
const COST = `document.querySelector(".figures dd")?.textContent`;
const SCROLL_FRAMES = `(async () => {
	const [tree, times] = [document.querySelector("[role=tree]"), []];
	for (tree.scrollTop = 0; times.length < 200; tree.scrollTop += 100) times.push(await new Promise(requestAnimationFrame));
	return times.slice(1).map((time, at) => (time - times[at]) / 1000);
})()`;

let grown = 0;

/** Adds a request of $25, which no rounding hides, and leaves the session running. */
function grow(transcript: string): void {
	const usage = { output_tokens: 1e6 };
	const message = { id: `msg_grown_${grown++}`, model: "claude-opus-4-6", stop_reason: "tool_use", usage };
	const stamp = { sessionId: basename(transcript, ".jsonl"), timestamp: new Date() };
	const rows = [
		{ type: "user", message: { role: "user", content: "Go on." }, ...stamp },
		{ type: "assistant", message, ...stamp },
	];
	appendFileSync(transcript, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}

async function withViewer<Result>(
	history: string,
	use: (page: Page, link: string, start: number) => Promise<Result>,
): Promise<Result> {
	const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
	page.setDefaultTimeout(300_000);
	const start = performance.now();
	const env = { HOME: home, CLAUDE_CONFIG_DIR: history, CODEX_HOME: history };
	const viewer = spawn(process.execPath, [fanmeter, "view", "--no-open"], { env });
	try {
		const [link] = await once(createInterface(viewer.stdout), "line");
		return await use(page, link, start);
	} finally {
		viewer.kill();
		await page.close();
	}
}

/** The seconds from `start` to the first frame in which `condition` holds. */
async function timeUntil(page: Page, condition: string, start: number): Promise<number> {
	// The page's policy forbids the eval that waitForFunction would use.
	await page.evaluate(`(async () => { do await ${PAINTED}; while (!(${condition})); })()`);
	return (performance.now() - start) / 1000;
}

const hasDrawn = (selector: string): string => `document.querySelector("${selector}")`;

async function repeat(times: number, measure: (round: number) => Promise<number>): Promise<number[]> {
	const results: number[] = [];
	while (results.length < times) results.push(await measure(results.length));
	return results;
}

function report(name: string, times: number[], target?: number): void {
	const verdict = target === undefined ? "" : `${target} s: ${median(times) <= target ? "met" : "MISSED"}`;
	const [usual, worst] = [median(times), Math.max(...times)].map((time) => time.toFixed(3));
	console.log(`| ${name} | ${usual} s | ${worst} s | ${verdict} |`);
}

async function measureHistory(history: string, transcript: string): Promise<void> {
	const open = (): Promise<{ spend: number; advice: number }> =>
		withViewer(history, async (page, link, start) => {
			await page.goto(link, { waitUntil: "commit" });
			const spend = await timeUntil(page, hasDrawn(".sessions li"), start);
			const advice = await timeUntil(page, `document.body.textContent.includes("Did delegating pay?")`, start);
			return { spend, advice };
		});
	report("1 GB with no index: spend and sessions", [(await open()).spend]);
	const rounds: { spend: number; advice: number; peer: number }[] = [];
	while (rounds.length < ROUNDS) {
		grow(transcript);
		const peer = node(ccusageSessions, history);
		rounds.push({ ...(await open()), peer: peer.seconds });
	}
	const column = (name: keyof (typeof rounds)[number]): number[] => rounds.map((round) => round[name]);
	report("1 GB after one file grew: spend and sessions", column("spend"), 2);
	report("The same, to the advice", column("advice"));
	report("ccusage's list of sessions", column("peer"));
}

async function measureSession(page: Page, link: string, name: string, transcript: string): Promise<void> {
	grow(transcript);
	const start = performance.now();
	await page.goto(`${link}#session=${basename(transcript, ".jsonl")}`, { waitUntil: "commit" });
	const opened = await timeUntil(page, hasDrawn("[role=treeitem]"), start);
	const agents = await page.locator("dt:text-is('Agents') + dd").innerText();
	report(`${name}, ${agents} agents: opens`, [opened]);

	await page.getByRole("tree").focus();
	const keys = await repeat(KEY_PRESSES, async (round) => {
		const pressed = performance.now();
		await page.keyboard.press(round % 2 === 0 ? "End" : "Home");
		return timeUntil(page, "true", pressed);
	});
	report("A key in its tree", keys, 0.1);
	report("A frame while its tree scrolls", await page.evaluate<number[]>(SCROLL_FRAMES), 0.02);

	const updates = await repeat(ROUNDS, async (round) => {
		// Writes must not fall into step with the page's polls.
		await sleep(600 + 110 * round);
		const [before, written] = [await page.evaluate<string>(COST), performance.now()];
		grow(transcript);
		return timeUntil(page, `${COST} !== ${JSON.stringify(before)}`, written);
	});
	report("From a write to its new cost", updates, 1);
}

/** What an open tab costs while nothing happens: the server's time for an answer that has not changed. */
async function measureIdlePoll(link: string): Promise<void> {
	const { meter } = (await (await fetch(`${link}api/meter`)).json()) as { meter: Meter };
	const url = `${link}api/progress?session=${Object.keys(meter.by_session)[0]}`;
	const headers = { "If-None-Match": (await fetch(url, { method: "HEAD" })).headers.get("ETag") ?? "" };
	const polls = await repeat(KEY_PRESSES, async () => {
		const start = performance.now();
		assert.equal((await fetch(url, { headers })).status, 304);
		return (performance.now() - start) / 1000;
	});
	report(`An idle poll of a Codex session with ${meter.subagents.agents} subagents`, polls, 0.02);
}

assert(
	[undefined, "history", "sessions", "poll"].includes(part),
	"Name history, sessions or poll, or nothing for all.",
);
assert(executablePath, "This benchmark needs chromium on PATH.");
// A machine with no GPU would otherwise emulate one, on the cores that the page and the server need.
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
try {
	console.log(`Chromium ${browser.version()}, made-up histories. A history's time starts with the command.\n`);
	console.log("| What | Median | Slowest | Target |\n| --- | ---: | ---: | --- |");
	if (runs("history")) {
		const history = join(home, "large");
		const { transcript } = writeHistory(history, 1e9);
		await measureHistory(history, transcript);
		await withViewer(history, (page, link) => measureSession(page, link, "One session of the 1 GB", transcript));
	}
	for (const turns of runs("sessions") ? SESSION_TURNS : []) {
		const history = join(home, `turns-${turns}`);
		const { transcript, bytes } = writeHistory(history, 1, turns);
		const name = `A session of ${Math.round(bytes / 1e6)} MB with no index`;
		await withViewer(history, (page, link) => measureSession(page, link, name, transcript));
	}
	if (runs("poll")) {
		const history = join(home, "codex");
		writeCodexHistory(history, 1, CODEX_REQUESTS);
		await withViewer(history, (_, link) => measureIdlePoll(link));
	}
} finally {
	await browser.close();
	rmSync(home, { recursive: true, force: true });
}
