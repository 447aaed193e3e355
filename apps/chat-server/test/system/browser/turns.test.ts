import { startMcpServer } from "@fanmeter/simulator";
import { expect } from "vitest";
import {
	accessibilityFaults,
	alerted,
	announced,
	button,
	closedGate,
	eventually,
	outline,
	script,
	send,
	startTeamServer,
	test,
	tokenOf,
	turn,
} from "./harness.js";

const selectedAgent = (page) => page.getByRole("region", { name: "Selected agent" });
const delegating = (...tasks) => [{ name: "delegate_task", input: { tasks } }];
const CLOCK = String.raw`\d+:\d\d(:\d\d)?\s[AP]M`;

test("what the root wrote before delegating, and up to a Stop, stays; Retry goes on from its work", async ({
	page,
	user: _,
}) => {
	const stalling = { text: "Half of an answer. ".repeat(20), quirks: ["only-pings"] };
	const endings = [stalling, { text: "A whole answer." }];
	script("Think aloud", ({ toolResults }) =>
		toolResults.length > 0
			? endings.shift()
			: { text: "First, some research.", toolCalls: delegating({ goal: "Dig" }) },
	);
	await send(page, "Think aloud");
	await turn(page, 1).getByText("Half of an answer.").waitFor();
	await button(page, "Stop").click();
	await announced(page, "Turn 1: Stopped");
	await page
		.getByRole("navigation")
		.getByRole("link", { name: /Think aloud.*≈ \$.*simulated/ })
		.waitFor();
	await button(page, "Retry").dblclick();
	await announced(page, "Turn 2: Completed");

	const written = () => page.getByRole("article").locator(".markdown").allInnerTexts();
	const kept = [expect.stringMatching(/^First, some research\.\s+Half of/), "A whole answer."];
	await eventually(written).toEqual(kept);
	await page.reload();
	await eventually(written).toEqual(kept);
	expect(await turn(page, 1).innerText()).toMatch(/given the results of 1 finished task.*Retried as turn 2/s);
});

test("a turn says what it waits for, and until when", async ({ page, user: _ }) => {
	script("Too soon", () => ({ error: { status: 429, retryAfterSeconds: 50 } }));
	await send(page, "Too soon");
	await turn(page, 1)
		.getByText(new RegExp(`Rate limited, until ${CLOCK}`))
		.waitFor();
	await button(page, "Stop").click();
	await announced(page, "Turn 1: Stopped");

	script("Hang", () => ({ text: "A few words, and no more. ".repeat(9), quirks: ["only-pings"] }));
	await send(page, `- Hang\n- Silence ${closedGate().mark}`);
	await turn(page, 2)
		.getByText(new RegExp(`Waiting for the model to go on, until ${CLOCK} .*2 agents wait`))
		.waitFor();
	expect((await outline(page)).at(-1)).toMatch(new RegExp(`Waiting for the model, until ${CLOCK}`));
});

test("a reply that is started again says so, and so does a turn whose history was cut", async ({ page, user: _ }) => {
	const tries = [{ text: "The first try. ".repeat(40), cut: true }, { text: "The second try." }];
	script("Twice", () => tries.shift());
	await send(page, `Long ${"word ".repeat(39_990)}`);
	await announced(page, "Turn 1: Completed");
	await send(page, "Twice");
	await announced(page, "Turn 2: Completed");
	await page.reload();
	await eventually(() => turn(page, 2).innerText()).toMatch(/Turn 1 was cut by.*was started again.*The second try/s);
});

test("a background task shows under its turn, and can be stopped alone", async ({ page, user: _ }) => {
	await send(page, `- Quick [background]\n- Slow [background] ${closedGate().mark}`);
	const tasks = page.getByRole("list", { name: "Tasks in the background" }).getByRole("listitem");
	await eventually(() => tasks.allInnerTexts()).toEqual([expect.stringContaining("Slow")]);
	await button(tasks, "Stop task").click();
	await announced(page, /Turn 1: Partly done.*1 task cut off/);
	await turn(page, 1).getByText("Simulated result for “Quick").waitFor();
	await send(page, "Later");
	await announced(page, "Turn 2: Completed");
	await button(page, "Retry").click();
	const order = () => page.getByRole("article").evaluateAll((turns) => turns.map(({ dataset }) => dataset.turn));
	await eventually(order).toEqual(["1", "3", "2"]);
});

test("the receipt counts the tasks that went wrong, and leads to each", async ({ page, simulator }) => {
	const config = {
		limits: { max_agents: 4, max_output_tokens: 300 },
		agent_types: { scout: { model: "claude-haiku-4-5" } },
	};
	const server = await startTeamServer(simulator, { config });
	await page.goto(`${server.url}/#token=${tokenOf("user0")}`);
	const tasks = ["Fine", "Break", "Long [words 999]", "Late", "Later"].map((goal) => ({ goal, agent_type: "scout" }));
	script("Mixed", ({ toolResults }) =>
		toolResults.length > 0 ? { text: "Done." } : { toolCalls: delegating(...tasks) },
	);
	script("Break", () => ({ error: { status: 400, message: "No **such** [thing](https://example.com)" } }));
	await send(page, "Mixed");
	await announced(page, /Partly done\. 4 agents, .*, 1 task failed, 1 task cut off, 2 tasks never started/);
	expect(await page.getByRole("treeitem").nth(1).innerText()).toMatch(/scout.* · claude-haiku-4-5/);

	await button(page, "1 task failed").click();
	await selectedAgent(page).getByText("No **such** [thing](https://example.com)").waitFor();
	expect(await selectedAgent(page).locator("strong, a").count()).toBe(0);
	await button(page, "1 task cut off").click();
	await eventually(() => selectedAgent(page).innerText()).toMatch(/^Long.*limits\.max_output_tokens/s);
	await button(page, "2 tasks never started").click();
	await eventually(() => selectedAgent(page).innerText()).toMatch(/^Mixed.*2 tasks never started/s);
	expect(await page.getByRole("region", { name: "Agents" }).innerText()).toContain("limits.max_agents");
	expect(await accessibilityFaults(page)).toEqual([]);
});

test("an empty reply is not called completed", async ({ page, user: _ }) => {
	script("Say nothing", () => ({}));
	await send(page, "Say nothing");
	await announced(page, /Turn 1: (Empty reply|Failed)/);
	await button(page, "Retry").waitFor();
});

test("the receipt says whether each delegation paid, and leads to its agents", async ({ page, user }) => {
	await send(page, "Errands\n- Post\n- Bank");
	await announced(page, "Completed");
	const seconds = await turn(page, 1)
		.locator(".chip")
		.getByText(/^[\d.]+ s$/)
		.innerText();
	await eventually(() => page.getByRole("region", { name: "Agents" }).innerText()).toContain(`Time\n${seconds}`);
	const verdict = page.getByRole("list", { name: "Whether each delegation paid" }).getByRole("button");
	// Two children that each pay for a prompt of their own, to write one line.
	await eventually(() => verdict.innerText()).toMatch(
		/^Delegating “Post” and “Bank” cost .*\$0\.\d+ more than working alone/,
	);
	expect(await page.getByRole("tree").locator(".verdict").allInnerTexts()).toEqual(["These 2 cost more"]);
	await verdict.click();
	const { turns } = await user.api("GET", `/api/conversations/${page.url().split("/").at(-1)}`);
	await selectedAgent(page).getByText(turns[0].outcome.delegations[0].message).waitFor();
});

test("tables and code scroll sideways, and no value is broken across lines", async ({ page, user: _ }) => {
	const row = (cell) => `|${`${cell}|`.repeat(14)}`;
	const code = `const total = ${"subtotal + ".repeat(30)}0;`;
	script("Figures", () => ({ text: [row("Q"), row("-"), row("$12,500.00"), "", "```", code, "```"].join("\n") }));
	await send(page, "Figures");
	await announced(page, "Completed");
	const measure = (selector) =>
		turn(page, 1)
			.locator(selector)
			.evaluate((box) => {
				const text = new Range();
				text.selectNodeContents(box.querySelector("td div") ?? box);
				box.scrollLeft = 50;
				const tops = [...text.getClientRects()].filter(({ width }) => width > 0).map(({ top }) => top);
				return { lines: new Set(tops).size, scrolled: box.scrollLeft };
			});
	for (const selector of [".table", "pre"])
		await eventually(() => measure(selector)).toEqual({ lines: 1, scrolled: 50 });
	await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
	await button(page, "Copy code").click();
	await button(page, "Copied").waitFor();
	expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code);

	await page.setViewportSize({ width: 320, height: 700 });
	script("Prose", () => ({ text: `| Plan | Why |\n| - | - |\n| Free | ${"It costs nothing at all. ".repeat(8)} |` }));
	await send(page, "Prose");
	const table = turn(page, 2).locator(".table");
	await table.getByText("It costs").waitFor();
	expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("a tool that needs approval shows its input, and runs only on a yes", async ({
	page,
	simulator,
	onTestFinished,
}) => {
	const removed = [];
	const files = await startMcpServer({ tools: { remove: { call: ({ name }) => removed.push(name) && "Removed" } } });
	onTestFinished(files.close);
	const config = { mcp_servers: { files: { url: files.url } } };
	const server = await startTeamServer(simulator, { config });
	await page.goto(`${server.url}/#token=${tokenOf("user0")}`);
	await send(page, "Tidy\n- files__remove draft\n- files__remove the\u202esis");
	const card = (text) => page.getByRole("group", { name: "Approval for files__remove" }).filter({ hasText: text });
	await page.getByRole("navigation").getByText("Needs your approval").waitFor();
	await page.reload();
	await card(String.raw`the\u{202e}sis`).waitFor();
	expect(await accessibilityFaults(page)).toEqual([]);

	await button(card("draft"), "Approve").dblclick();
	await eventually(() => outline(page)).toContain("  files__remove draft, Completed");
	await card("sis").getByRole("textbox").fill("I need it");
	await button(card("sis"), "Deny").click();
	await announced(page, "Turn 1: Completed");
	await turn(page, 1)
		.getByText(/I need it/)
		.waitFor();
	expect(removed).toEqual(["draft"]);
	const calls = () => page.getByRole("list", { name: "Tool calls" }).getByRole("listitem").allInnerTexts();
	await eventually(calls).toEqual([
		expect.stringMatching(/^Ran:\sfiles__remove draft/),
		expect.stringMatching(/^Denied:/),
	]);
	await button(page, /^Denied:/).click();
	await eventually(() => selectedAgent(page).innerText()).toMatch(/files__remove\s+Denied/);
	expect(await page.getByRole("region", { name: "Agents" }).innerText()).not.toMatch(/resumed|down/);

	await send(page, "files__remove draft");
	await card("This same call already ran in turn 1.").waitFor();
});

test("the budget shows what is left and held, in dollars and tokens, and refuses in local time", async ({
	page,
	simulator,
}) => {
	const config = {
		daily_budget_usd: 7,
		agent_types: { stranger: { model: "openai:home-made" } },
		users: { spent: { daily_budget_usd: 0 } },
	};
	const server = await startTeamServer(simulator, { config });
	await page.goto(`${server.url}/#token=${tokenOf("user0")}`);
	const budget = () => page.getByRole("region", { name: "Daily budget" }).textContent();
	await send(page, `Slow ${closedGate().mark}`);
	await eventually(budget).toMatch(/Left today\$2\.00 of \$7\.00.*Held by running turns\$5\.00.*8M of 10M.*home-made/);
	await page.getByRole("link", { name: "New conversation" }).click();
	await button(page, "Run this example").click();
	await page.getByText("Waiting for budget that your other turns hold").getByRole("link", { name: /^Slow/ }).waitFor();

	await page.goto(`${server.url}/#token=${tokenOf("spent")}`);
	await page.getByText("No conversations yet.").waitFor();
	await send(page, "One more");
	// Midnight UTC, on the browser's clock in India.
	await alerted(page, /Not sent\. Your daily budget of \$0\.00 \(daily_budget_usd\) is spent\. It resets at 5:30\sAM/);
	await page.reload();
	await page.getByText("No conversations yet.").waitFor();
	expect([await page.getByRole("textbox").inputValue(), await budget()]).toEqual([
		"One more",
		expect.stringContaining("Budget spent"),
	]);
});
