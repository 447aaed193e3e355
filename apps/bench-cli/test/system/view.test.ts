import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonl } from "@fanmeter/samples/captures";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { prompt, reply } from "../history/data.js";
import { MARKUP, runOf, savedRuns } from "../pages/runs.js";
import { dollars, LONG_TASK, startSubagent, view, writeHistory } from "../view/viewer.js";
import { executablePath, findOverlaps, launch } from "./browser.js";

describe.skipIf(!executablePath)("fanmeter view in a browser", () => {
	let page: Page;
	beforeAll(async () => {
		const browser = await launch();
		page = await browser.newPage({ reducedMotion: "reduce" });
		page.setDefaultTimeout(120_000);
		return () => browser.close();
	});

	const heading = (name) => page.getByRole("heading", { name }).waitFor();
	const press = async (...keys) => {
		for (const key of keys) await page.keyboard.press(key);
	};

	test("the keyboard goes from the history to an agent, each level has an address, and Back retraces them", async () => {
		await page.goto((await view([writeHistory()])).link);
		await heading("2 sessions cost $0.0700, and subagents spent 42.9% of it.");
		await heading("Did delegating pay?");
		await page.getByRole("searchbox").focus();
		await page.keyboard.type("pool mend");
		await page.getByText("1 of 2 sessions").waitFor();
		await press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
		await heading("Mend the pool");
		expect(await page.evaluate(() => [location.hash, scrollY, document.activeElement.tagName])).toEqual([
			"#session=s",
			0,
			"H1",
		]);

		await page.getByRole("tree").focus();
		await press("ArrowDown", "Enter");
		await heading("Result");
		await page.reload();
		await page.locator(".calls summary").press("Enter");
		await page.getByText("class Pool {}").waitFor();
		const text = await page.locator("main").innerText();
		for (const want of [LONG_TASK, "It leaks on close.", "2 requests", "$0.0300", "Did delegating this pay?"])
			expect(text).toContain(want);

		await page.goBack();
		await page.locator("[role=tree]:focus [aria-selected=true]", { hasText: "Explore #1" }).waitFor();
		await page.goBack();
		await heading("Did delegating pay?");
		expect(await page.getByRole("searchbox").inputValue()).toBe("pool mend");
	});

	test("Back finds the list where it was left, and a day's link narrows the period", async () => {
		await page.goto((await view(["--example"])).link);
		await heading("Did delegating pay?");
		await page.locator(".sessions a").last().scrollIntoViewIfNeeded();
		const scrolled = await page.evaluate(() => scrollY);
		await page.locator(".sessions a").last().click();
		await heading("Did each delegation pay?");
		expect(await page.locator(".context-mark[data-kind=rebuild]").count()).toBeGreaterThan(0);
		await page.goBack();
		await page.waitForFunction((wanted) => scrollY === wanted, scrolled);

		const day = page.getByText("The dearest day was");
		const [, cost] = /at (\$[\d.]+)\./.exec(await day.innerText());
		await day.getByRole("link").click();
		await heading(`cost ${cost},`);
	});

	test("Back finds lists as long, folds as open and the tree as filtered and sorted as they were", async () => {
		await page.goto(
			(await view([savedRuns(...Array.from({ length: 14 }, (_, at) => runOf({ id: `run-${at}`, children: 20 - at })))]))
				.link,
		);
		await page.getByRole("button", { name: "Show more sessions" }).click();
		await page.getByText("Each delegation").click();
		await page.locator(".sessions a").first().click();
		await page.getByRole("searchbox").fill("#1");
		await page.locator(".agents-head").getByRole("button", { name: "Time" }).click();
		await page.getByRole("treeitem", { name: "#12" }).click();
		await heading("Task");

		await page.goBack();
		expect(await page.getByRole("searchbox").inputValue()).toBe("#1");
		expect(await page.locator(".agents-head [aria-pressed=true]").innerText()).toBe("Time");
		await page.goBack();
		await page.getByRole("table", { name: "Delegations", exact: true }).waitFor();
		expect(await page.locator(".sessions li").count()).toBe(14);
	});

	test("delegations sort by cost, sessions by their subagents' cost, and agents by time", async () => {
		const folder = writeHistory();
		const { main, child } = startSubagent();
		appendFileSync(join(folder, "s.jsonl"), jsonl(...main));
		writeFileSync(join(folder, "s/subagents/agent-b.jsonl"), jsonl(...child));
		writeFileSync(
			join(folder, "u.jsonl"),
			jsonl(prompt("Dear", { sessionId: "u" }), reply("u1", dollars(0.15), { sessionId: "u" })),
		);
		await page.goto((await view([folder])).link);
		await page.getByText("Each delegation").click();
		const delegations = page.getByRole("table", { name: "Delegations", exact: true });
		const costs = () => delegations.locator(".dollars").allInnerTexts();
		await expect.poll(costs).toEqual(["$0.0400", "$0.0300"]);
		await delegations.getByRole("button", { name: "Cost" }).click();
		expect(await costs()).toEqual(["$0.0300", "$0.0400"]);

		const first = page.locator(".sessions a").first();
		await page.goto(`${page.url()}#until=2026-09-30`);
		await expect.poll(() => first.innerText()).toBe("Dear");
		await page.getByRole("button", { name: "Subagents' cost" }).click();
		await first.click();
		await heading("Mend the pool");
		const second = page.getByRole("treeitem").nth(1);
		await page.locator(".agents-head").getByRole("button", { name: "Cost" }).click();
		await second.getByText("Run the tests").waitFor();
	});

	test("the bill leads from a cause to a file, its sessions, the calls behind it and their text", async () => {
		await page.goto((await view(["--example"])).link);
		await page.getByRole("button", { name: /^Tool results/ }).click();
		await page.getByRole("button", { name: /^Read / }).click();
		const file = page.locator("button.bill-part").first();
		const name = await file.locator("bdi").innerText();
		await file.click();
		await page.getByText(`behind ${name}`).waitFor();
		const cost = await page.locator(".behind .right").first().innerText();
		await page.locator(".behind a").first().click();

		await heading(/^Why it cost/);
		expect(await page.locator("button.bill-part[aria-pressed=true]").innerText()).toContain(cost);
		const calls = page.locator(".bill-columns .calls");
		expect(new Set(await calls.locator(".subject").allInnerTexts())).toEqual(new Set([name]));
		await calls.locator("summary").first().click();
		await calls.getByText('"file_path"').waitFor();
	});

	test("a click on a jump in the context opens its calls, which sort by size and by cost", async () => {
		await page.goto((await view(["--example"])).link);
		await page.locator(".sessions a").first().click();
		const chart = page.getByRole("region", { name: "Context, request by request" });
		await chart.locator(".legend").getByText("Tool results").waitFor();
		expect(await chart.locator(".reading-mark").count()).toBeGreaterThan(0);
		const mark = chart.locator(".plot .jump-mark").last();
		await mark.scrollIntoViewIfNeeded();
		const { x, y, width } = await mark.boundingBox();
		await page.mouse.click(x + width / 2, y + 30);
		await chart.locator(".jumps > [open] .call").first().waitFor();

		await page.getByRole("treeitem").first().click();
		const calls = page.getByRole("region", { name: /tool calls$/ });
		for (const [title, column] of [
			["Size", ".size"],
			["Cost", ".dollars"],
		]) {
			await calls.getByRole("button", { name: title }).click();
			const texts = await calls.locator(column).allInnerTexts();
			const figures = texts.map((text) => Number.parseFloat(text.replace("$", "")) * (text.includes("K") ? 1000 : 1));
			expect([figures.length > 10, figures]).toEqual([true, figures.toSorted((a, b) => b - a)]);
		}
	});

	test("a team's exports narrow to one person, whose sessions open with no text", async () => {
		const folder = tempDir();
		const history = writeHistory();
		for (const [user, file] of Object.entries({ ann: "s.jsonl", bo: "t.jsonl" }))
			await fanmeter(["export", join(history, file), "--user", user, "--out", join(folder, `${user}.jsonl`)]);
		await page.goto((await view([folder])).link);
		await page.getByRole("table", { name: "By person" }).getByRole("link", { name: "ann" }).click();
		await heading("1 session cost $0.0600");
		await page.locator(".sessions a").click();
		await page.getByRole("treeitem", { name: "Explore" }).click();
		await page.getByText("comes from an export, which holds no text").waitFor();
		await page.getByRole("link", { name: "History" }).click();
		await page.getByRole("link", { name: "Show every user" }).click();
		await heading("2 sessions cost $0.0700");
	});

	test("on a phone, what to change is on the first screen, and every dollar and most of a task are in view", async () => {
		await page.setViewportSize({ width: 375, height: 740 });
		const { link } = await view([writeHistory()]);
		const findHiddenDollars = () =>
			page
				.locator(".dollars:visible")
				.evaluateAll((cells) => cells.filter((cell) => cell.getBoundingClientRect().right > 375).length);
		await page.goto(link);
		await heading("Did delegating pay?");
		expect((await page.getByRole("heading", { name: "What to change" }).boundingBox()).y).toBeLessThan(600);
		expect(await findHiddenDollars()).toBe(0);
		await page.goto(`${link}#session=s`);
		const { width, height } = await page.locator(".goal").nth(1).boundingBox();
		expect([width > 180, height > 30, await findHiddenDollars()]).toEqual([true, true, 0]);
		await page.setViewportSize({ width: 1280, height: 720 });
	});

	test("a running session grows without a reload, and the page says when its server has gone", async () => {
		const folder = writeHistory();
		const { link, stop } = await view([folder]);
		await page.goto(`${link}#session=s`);
		await heading("Mend the pool");
		const { main, child } = startSubagent();
		appendFileSync(join(folder, "s.jsonl"), jsonl(...main));
		writeFileSync(join(folder, "s/subagents/agent-b.jsonl"), jsonl(...child));
		await page.getByRole("treeitem", { name: /Run the tests.*Using Read/ }).waitFor();
		expect(await page.locator(".figures > div").first().innerText()).toMatch(
			/Cost so far\s+\$0\.1300\s+Subagents: \$0\.0700/,
		);
		expect(await page.locator(".live").innerText()).toBe("Live");
		await stop();
		await page.getByRole("alert").getByText("fanmeter view is not running.").waitFor();
		expect([await page.getByRole("treeitem").count(), await page.locator(".live").count()]).toEqual([3, 0]);
	});

	test("a session of 1,000 agents draws a screenful, and any of them can be found", async () => {
		await page.goto(`${(await view([savedRuns(runOf({ children: 999, type: MARKUP }))])).link}#session=run-1`);
		await page.getByRole("tree").press("End");
		await page.locator("[aria-selected=true]", { hasText: "#999" }).waitFor();
		expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
		await page.getByRole("searchbox").fill("#512");
		await page.getByRole("treeitem", { name: "#512" }).click();
		await heading("Task");
		expect([await page.locator("main").innerText(), await page.locator("img, b").count()]).toEqual([
			expect.stringContaining(MARKUP),
			0,
		]);
	});

	test("each level passes axe and fits, wide and light as well as narrow and dark", async () => {
		const { link } = await view([writeHistory()]);
		const levels = { "": "Did delegating pay?", "session=s": "Agents", "session=s&agent=a": "Result" };
		for (const [address, last] of Object.entries(levels)) {
			await page.goto(`${link}#${address}`);
			await heading(last);
			await page.evaluate(axe.source);
			for (const [width, colorScheme] of [
				[1280, "light"],
				[340, "dark"],
			]) {
				await page.setViewportSize({ width, height: 720 });
				await page.emulateMedia({ colorScheme });
				const { violations } = await page.evaluate("axe.run()");
				expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
				expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
				expect(await findOverlaps(page)).toEqual([]);
			}
		}
	});
});
