import { type Browser, chromium, type Page } from "playwright-core";
import { seedConversation } from "../../../apps/chat-server/test/seed.js";
import { cleanUp, startServer, temporaryFolder } from "../../../apps/chat-server/test/server.js";
import { executablePath } from "../../../apps/chat-server/test/system/browser/chromium.js";

const TARGET_MS = 1000;
const OPENS = 7;
const KEY_PRESSES = 21;

const SHAPES = [
	{ name: "100 turns of 1,000 events", turns: 100, eventsPerTurn: 1000, deltasPerChild: 200 },
	{ name: "1 turn, 100 subagents", turns: 1, eventsPerTurn: 100_000, deltasPerChild: 996 },
	{ name: "1 turn, 1,000 subagents", turns: 1, eventsPerTurn: 100_000, deltasPerChild: 96 },
];

// Scripts for the page are text, since this project has no DOM types. Each time ends after the frame that shows the result.
const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";
const WATCH_OPENING = `window.opened = new Promise((done) => {
	const observer = new MutationObserver(() => {
		if (!document.querySelector("[role=treeitem]") || !document.querySelector("article .markdown p")) return;
		observer.disconnect();
		done(${PAINTED});
	});
	observer.observe(document, { childList: true, subtree: true });
})`;
const WATCH_KEY = `void (window.moved = new Promise((done) =>
	addEventListener("keydown", async ({ timeStamp }) => done((await ${PAINTED}) - timeStamp), { once: true })))`;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
const ms = (value: number): string => `${Math.round(value)} ms`;

async function timeKeys(page: Page): Promise<number[]> {
	const times: number[] = [];
	await page.getByRole("tree").focus();
	while (times.length < KEY_PRESSES) {
		await page.evaluate(WATCH_KEY);
		await page.keyboard.press(times.length % 2 === 0 ? "End" : "Home");
		times.push(await page.evaluate<number>("moved"));
	}
	return times;
}

/** Each opening is in a new profile, so nothing is cached. */
async function measure(browser: Browser, url: string, token: string): Promise<{ opens: number[]; keys: number[] }> {
	const localStorage = [{ name: "fanmeter.token", value: JSON.stringify(token) }];
	const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
	const times = { opens: [] as number[], keys: [] as number[] };
	while (times.opens.length < OPENS) {
		const page = await browser.newPage({ storageState, viewport: { width: 1440, height: 900 } });
		await page.addInitScript(WATCH_OPENING);
		await page.goto(url, { waitUntil: "commit" });
		times.opens.push(await page.evaluate<number>("opened"));
		if (times.opens.length === OPENS) times.keys = await timeKeys(page);
		await page.close();
	}
	return times;
}

if (!executablePath) {
	console.error("This benchmark needs chromium on PATH.");
	process.exit(1);
}

// A machine with no GPU would otherwise emulate one, on the cores that the page and the server need.
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
try {
	const data = temporaryFolder();
	const ids: string[] = [];
	for (const shape of SHAPES) ids.push(await seedConversation(data, shape));
	const server = await startServer({ data });
	console.log(`Chromium ${browser.version()}, SQLite, made-up events. Target: open in under ${ms(TARGET_MS)}.\n`);
	console.log(`| 100,000 events as | Opens in, median of ${OPENS} | Slowest | Key in the tree to paint | Target |`);
	console.log("| --- | ---: | ---: | ---: | --- |");
	for (const [index, { name }] of SHAPES.entries()) {
		const { opens, keys } = await measure(browser, `${server.url}/#/c/${ids[index]}`, server.token);
		const verdict = median(opens) < TARGET_MS ? "met" : "missed";
		console.log(`| ${name} | ${ms(median(opens))} | ${ms(Math.max(...opens))} | ${ms(median(keys))} | ${verdict} |`);
	}
} finally {
	await browser.close();
	await cleanUp();
}
