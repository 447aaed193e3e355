import { randomUUID } from "node:crypto";
import { startSimulator } from "@fanmeter/simulator";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { test as base, expect } from "vitest";
import { chatPolicy } from "../../../src/agent/chat-policy.js";
import { callNamedTool } from "../../policies.js";
import { cleanUp, startServer } from "../../server.js";
import { executablePath } from "./chromium.js";

if (!executablePath) console.warn("Skipped the browser tests: there is no chromium on PATH. Install it to run them.");

const WAIT_MS = 60_000;
const USERS = Array.from({ length: 40 }, (_, index) => `user${index}`);
export const tokenOf = (user) => `secret-of-${user}`;

/** Holds back the simulated model's answer to any goal that ends in `mark`, until it is opened. */
const gates = new Map();
export function closedGate() {
	const mark = `[${randomUUID().slice(0, 8)}]`;
	let open: () => void;
	gates.set(mark, new Promise((resolve) => (open = resolve)));
	return { mark, open };
}

/** Has the simulated model answer this message, or goal, with what `reply` gives. */
const scripts = new Map();
export const script = (text, reply) => scripts.set(text, reply);

async function gatedPolicy(request) {
	const asked = request.messages.findLast(({ role, toolResults }) => role === "user" && toolResults.length === 0);
	const reply = scripts.get(asked.text)?.(request) ?? callNamedTool(request) ?? chatPolicy(request);
	if (reply.text) await gates.get(request.messages.at(-1).text.slice(-10));
	return reply;
}

/** A browser, a simulator and a server for each file. Each test has a page and a user of its own. */
const withBrowser = base.extend({
	context: [
		// biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
		async ({}, use) => {
			const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
			// A context costs a second to start, so the tests share one, and each leaves its storage empty.
			const context = await browser.newContext({
				viewport: { width: 1440, height: 900 },
				reducedMotion: "reduce",
				locale: "en-US",
				timezoneId: "Asia/Kolkata",
			});
			context.setDefaultTimeout(WAIT_MS);
			// Without a blank tab, the window would close and open again between tests.
			await context.newPage();
			await use(context);
			await browser.close();
		},
		{ scope: "file" },
	],
	simulator: [
		// biome-ignore lint/correctness/noEmptyPattern: as above
		async ({}, use) => {
			const profile = { firstTokenSeconds: 0.01, outputTokensPerSecond: 2000 };
			const simulator = await startSimulator({ policy: gatedPolicy, profile });
			await use(simulator);
			await cleanUp();
			await simulator.close();
		},
		{ scope: "file" },
	],
	server: [async ({ simulator }, use) => use(await startTeamServer(simulator)), { scope: "file" }],
	page: async ({ context }, use) => {
		const page = await context.newPage();
		const faults = watchForFaults(page);
		await use(page);
		await page.evaluate(() => localStorage.clear());
		await page.close();
		expect(faults).toEqual([]);
	},
	user: async ({ page, server }, use) => {
		const name = USERS.pop();
		await page.goto(`${server.url}/#token=${tokenOf(name)}`);
		await messageBox(page).waitFor();
		const headers = { authorization: `Bearer ${tokenOf(name)}` };
		await use({
			name,
			api: async (method, path, body) =>
				JSON.parse((await (await server.api(method, path, body, headers)).text()) || "null"),
		});
	},
});
export const test = executablePath ? withBrowser : withBrowser.skip;

const TOKENS = ["spent", ...USERS].map((user) => `${user}:${tokenOf(user)}`).join();

export function startTeamServer(simulator, options = {}) {
	const config = {
		limits: { max_output_tokens: 64_000, max_usd: 50 },
		users: { spent: { daily_budget_usd: 0 } },
	};
	return startServer({ env: { FANMETER_SIM_URL: simulator.url, FANMETER_TOKENS: TOKENS }, config, ...options });
}

/** Every test also fails on an uncaught error, a breach of the content security policy, or a request to another origin. */
function watchForFaults(page) {
	const faults = [];
	let origin: string;
	page.on("pageerror", (error) => faults.push(error.message));
	page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
	page.on("request", (request) => {
		const url = new URL(request.url());
		origin ??= url.origin;
		if (url.origin !== origin) faults.push(`Requested ${url}`);
	});
	return faults;
}

export const eventually = (read) => expect.poll(read, { timeout: WAIT_MS });
export const messageBox = (page) => page.getByRole("textbox", { name: "Message", exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const turn = (page, number) => page.getByRole("article", { name: `Turn ${number}`, exact: true });
export const alerted = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();

/** Waits for a turn's end and for its whole tree, which comes later when the listing is first to tell of the end. */
export async function announced(page, text) {
	await page.getByRole("status").filter({ hasText: text }).waitFor({ state: "attached" });
	await page.locator(".figures").getByText("Cost", { exact: true }).waitFor({ state: "attached" });
}

export async function send(page, text) {
	await messageBox(page).fill(text);
	await button(page, "Send").click();
}

export async function signIn(page, text) {
	await page.getByLabel("Token or link").fill(text);
	await button(page, "Sign in").click();
}

/** The tree, one indented line a row: "goal, status". */
export function outline(page) {
	return page
		.getByRole("treeitem")
		.evaluateAll((rows) =>
			rows.map(
				(row) =>
					"  ".repeat(row.ariaLevel - 1) +
					["goal", "row-facts"].map((name) => row.querySelector(`.${name}`).textContent.split(" · ")[0]).join(", "),
			),
		);
}

export async function accessibilityFaults(page) {
	await page.evaluate(axe.source);
	const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
	return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

/** The row of an agent whose call is held. Its words change once the model has been silent for a while. */
export const calling = (goal) =>
	expect.toSatisfy((row) => ["Calling", "Waiting for"].some((verb) => row.startsWith(`${goal}, ${verb} the model`)));
