import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { MARKUP, runOf, SECRETS, savedRuns } from "../pages/runs.js";
import { corpusOf, PUBLISHED, renameArm, saved, searchCorpus } from "../report/corpora.js";
import { executablePath, findOverlaps, launch } from "./browser.js";

const DAY = 86_400_000;

function privateCorpus() {
	const corpus = renameArm(corpusOf(), "fanout", MARKUP);
	Object.assign(corpus.runs[0], { status: "crashed", error: "SECRET-OUTPUT in /home/alice", reply: "SECRET-REPLY" });
	for (const run of corpus.runs.filter(({ arm }) => arm === "inline")) run.tool_calls[0].tool = "/home/alice/tool";
	return { ...corpus, provenance: { model: "/home/alice/model" } };
}

describe.skipIf(!executablePath)("in a browser", () => {
	// A new tab costs more than most of these tests, so they share one.
	let page: Page;
	const trouble = [];
	beforeAll(async () => {
		const browser = await launch();
		page = await browser.newPage();
		page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
		page.on("console", (message) => trouble.push(message.text()));
		return () => browser.close();
	});

	async function open(...args) {
		const { stdout: html, stderr } = await fanmeter([...args, "--format", "html"]);
		expect(html, stderr).toMatch(/^<!doctype html>/);
		const file = join(tempDir(), "page.html");
		writeFileSync(file, html);
		await page.emulateMedia({ colorScheme: "light", media: "screen" });
		await page.setViewportSize({ width: 1280, height: 720 });
		await page.goto(pathToFileURL(file).href);
		expect(trouble.splice(0)).toEqual([]);
		return { html, text: await page.locator("body").textContent() };
	}

	const hostileRuns = () => savedRuns(runOf({ type: MARKUP }), runOf({ id: "run-2", type: "/home/alice/agent.md" }));

	test.each([
		{ command: "report", input: () => saved(privateCorpus()), charts: 3 },
		{ command: "trace", input: hostileRuns, charts: 4 },
		{ command: "meter", input: hostileRuns, charts: 3 },
	])("$command is private, inert and labelled, in the dark and on a phone", async ({ command, input, charts }) => {
		const { html } = await open(command, input());
		expect(SECRETS.filter((secret) => html.includes(secret))).toEqual([]);
		expect(await page.locator("img, script, b").count()).toBe(0);
		const ink = () => page.locator("h1").evaluate((heading) => getComputedStyle(heading).color);
		const lightInk = await ink();
		await page.emulateMedia({ colorScheme: "dark" });
		expect(await ink()).not.toBe(lightInk);
		for (const width of [1000, 375]) {
			await page.setViewportSize({ width, height: 800 });
			expect(await page.locator(":is(figure, .tree-frame) .stamp:visible").count()).toBe(charts);
			expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
			expect(await findOverlaps(page)).toEqual([]);
		}

		const detailed = await open(command, input(), "--detail");
		expect(detailed.text).toContain("/home/alice");
		expect(detailed.text).toContain(MARKUP);
		expect(await page.locator("img, script, b").count()).toBe(0);
	});

	test("the published report opens with its verdict, and draws every run", async () => {
		const { text } = await open("report", PUBLISHED);
		expect(await page.locator("h1").textContent()).toBe(
			"Fan-out took 1.73 times as long as inline at 4 units (1.26 to 1.84).",
		);
		expect(await page.locator(".facets .dot").count()).toBe(24);
		expect(text).not.toMatch(/simulated/i);
		const ratios = page.locator("figure").first();
		expect(await ratios.getByRole("table").count()).toBe(0);
		await ratios.getByText("Show as a table").click();
		expect(await ratios.getByRole("row").count()).toBe(7);
	});

	test("a search draws its curve and its band", async () => {
		await open("report", saved(searchCorpus()));
		const chart = page.locator("section", { hasText: "The crossover" }).locator(".plot");
		expect(await chart.locator("[data-kind=band], [data-kind=line]").count()).toBe(3);
		expect(await chart.locator(".dot").count()).toBe(12);
	});

	test("a trace marks the critical path, names who held it up, and cuts out an idle night", async () => {
		const { text } = await open("trace", savedRuns(runOf({ pause: 8 * 3600 })));
		const widths = await page
			.locator(".lane [data-kind=critical]")
			.evaluateAll((paths) => paths.map((path) => Math.round(path.getBBox().width)));
		// The parent from end to end, and the last child for 8 of the 12 seconds.
		expect(widths).toEqual([1000, 667]);
		expect(text).toContain("held the run up longest, for 8.00 s, was Explore #3");
		expect(text).toContain("8 h 0 min idle");
	});

	test("a trace of 1,000 agents fits a few screens, and any agent is one click away", async () => {
		const { html } = await open("trace", savedRuns(runOf({ children: 999 })));
		expect(html.length).toBeLessThan(4e6);
		expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(4000);
		await page.locator(".row").last().click();
		expect(await page.locator("details[open]").innerText()).toMatch(/Explore #999.*Completed.*8.00 s/s);
	});

	test("400 days keep their labels apart, on a phone too", async () => {
		await open("meter", savedRuns(runOf(), runOf({ id: "run-2", start: Date.UTC(2027, 9, 6) })));
		for (const width of [1280, 700, 320]) {
			await page.setViewportSize({ width, height: 800 });
			expect(await page.locator(".plot .axis span:visible").count()).toBeGreaterThan(1);
			expect(await findOverlaps(page)).toEqual([]);
		}
	});

	test.each(["trace", "meter", "report"])("in print, %s unfolds all and cuts no column", async (command) => {
		await open(command, command === "report" ? PUBLISHED : savedRuns(runOf()), "--detail");
		const countHidden = () =>
			page.locator("td").evaluateAll((cells) => cells.filter((td) => !td.checkVisibility()).length);
		expect(await countHidden()).toBeGreaterThan(0);
		// A4, less its margins.
		await page.setViewportSize({ width: 680, height: 1000 });
		await page.emulateMedia({ media: "print" });
		expect(await countHidden()).toBe(0);
		const isUnbroken = (marks) => marks.map((mark) => getComputedStyle(mark.closest(".chart-frame > *")).breakInside);
		expect(new Set(await page.locator(".plot, .intervals, .bars").evaluateAll(isUnbroken))).toEqual(new Set(["avoid"]));
		expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(680);
	});

	test("the meter's days hold each agent type's dollars", async () => {
		const start = Date.UTC(2026, 8, 1, 12);
		await open("meter", savedRuns(runOf({ start }), runOf({ id: "run-2", children: 1, start: start + 2 * DAY })));
		expect(await page.locator(".columns > *").evaluateAll((days) => days.map(({ title }) => title))).toEqual([
			"2026-09-01: $0.0800\nmain: $0.0200\nExplore: $0.0600",
			"",
			"2026-09-03: $0.0400\nmain: $0.0200\nExplore: $0.0200",
		]);
	});
});
