import { expect } from "vitest";
import { seedConversation } from "../../seed.js";
import { startServer, temporaryFolder } from "../../server.js";
import { announced, button, eventually, messageBox, outline, send, signIn, test, tokenOf, turn } from "./harness.js";

const listed = (page) => page.getByRole("navigation").getByRole("listitem");
const open = (page, name) => page.getByRole("link", { name }).click();

test("nothing of one user is left for the next, in the tab's history either", async ({ page, user }) => {
	await user.api("POST", "/api/messages", { text: "Older secret" });
	await send(page, "Newer secret");
	await announced(page, "Completed");
	await open(page, /Older secret/);
	await page.getByRole("heading", { name: "Older secret", level: 1 }).waitFor();
	await button(page, "Sign out").click();
	await signIn(page, tokenOf("spent"));
	await page.getByRole("heading", { name: "New conversation" }).waitFor();
	expect(new URL(page.url()).hash).toBe("#/");
	const { entries } = await (await page.context().newCDPSession(page)).send("Page.getNavigationHistory");
	expect(entries.length).toBeGreaterThan(3);
	expect(JSON.stringify(entries.map(({ url, title }) => [url, title]))).not.toContain("secret");
});

test("what another device does shows here unasked", async ({ page, user }) => {
	await send(page, "Shared");
	await announced(page, "Turn 1: Completed");
	const path = `/api/conversations/${page.url().split("/").at(-1)}`;
	await user.api("POST", `${path}/messages`, { text: "From my phone" });
	await user.api("POST", "/api/messages", { text: "Also from my phone" });
	await announced(page, "Turn 2: Completed");
	await listed(page).getByText("Also from my phone").waitFor();

	await messageBox(page).fill("Unsent");
	await user.api("DELETE", path);
	await open(page, "Start a new one with this message");
	await eventually(() => messageBox(page).inputValue()).toBe("Unsent");
});

test("the list pages, and deleting asks first and hands the focus on", async ({ page, user }) => {
	await Promise.all(Array.from({ length: 31 }, () => user.api("POST", "/api/conversations")));
	await send(page, "Doomed");
	await announced(page, "Completed");
	await eventually(() => listed(page).count()).toBe(30);
	await button(page, "Show older").click();
	await eventually(() => listed(page).count()).toBe(32);

	const address = page.url();
	await button(page, "Delete Doomed").click();
	await button(page, "Keep").click();
	await button(page, "Delete Untitled").first().press("Enter");
	await button(page, "Delete").press("Enter");
	await eventually(() => listed(page).count()).toBe(31);
	expect(await listed(page).nth(1).locator("a:focus").count()).toBe(1);

	await button(page, "Delete Doomed").click();
	await button(page, "Delete").click();
	await button(page, "Run this example").waitFor();
	await page.locator("textarea:focus").waitFor();
	await page.goto(address);
	await page.getByText("This conversation was deleted").waitFor();
});

test("deleting a conversation that is already gone works, and takes its draft", async ({ page, user: _ }) => {
	await send(page, "Doomed");
	await announced(page, "Completed");
	await messageBox(page).fill("Private draft");
	const deleteTwice = (route) => route.fetch().then(() => route.continue());
	await page.route("**/api/conversations/*", (route) =>
		route.request().method() === "DELETE" ? deleteTwice(route) : route.continue(),
	);
	await button(page, "Delete Doomed").click();
	const [gone] = await Promise.all([
		page.waitForResponse((response) => response.request().method() === "DELETE"),
		button(page, "Delete").click(),
	]);
	await button(page, "Run this example").waitFor();
	expect([gone.status(), await page.getByRole("dialog").count()]).toEqual([404, 0]);
	expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Private draft");
});

test("earlier turns and new ones load without moving the reader, search leads to its turn, and a large tree draws only what is in view", async ({
	page,
}) => {
	const data = temporaryFolder();
	const long = await seedConversation(data, { turns: 45, eventsPerTurn: 5, deltasPerChild: 1 });
	const wide = await seedConversation(data, { turns: 1, eventsPerTurn: 5000, deltasPerChild: 1 });
	const server = await startServer({ data });
	await page.goto(server.link);
	await messageBox(page).waitFor();

	await page.goto(`${server.url}/#/c/${long}`);
	await announced(page, "Turn 45");
	await turn(page, 26).evaluate((article) => article.closest(".turns").scrollTo(0, 0));
	await server.api("POST", `/api/conversations/${long}/messages`, { text: "From my phone" });
	const oldest = await turn(page, 26).elementHandle();
	await announced(page, "Turn 46: Completed");
	expect(await oldest.evaluate((kept) => kept.isConnected && kept.getBoundingClientRect().top)).toSatisfy(
		(top) => top > 0 && top < 300,
	);
	await page.reload();
	await announced(page, "Turn 46");
	const topOfTurn = async (number) => Math.round((await turn(page, number).boundingBox()).y);
	for (const [first, loaded] of [
		[27, 40],
		[7, 46],
	]) {
		await turn(page, first).evaluate((article) => article.closest(".turns").scrollTo(0, 0));
		const before = await topOfTurn(first);
		await button(page, "Show earlier turns").click();
		await eventually(() => page.getByRole("article").count()).toBe(loaded);
		expect(Math.abs((await topOfTurn(first)) - before)).toBeLessThan(2);
	}

	await page.goto(`${server.url}/#/c/${wide}`);
	await announced(page, "1,001 agents");
	await page.getByRole("tree").press("End");
	await eventually(() => outline(page)).toContain("  Made-up task 999, Completed");
	expect(await page.getByRole("treeitem").count()).toBeLessThan(50);
	await page.getByRole("main").getByRole("searchbox").fill("task 512");
	await eventually(() => outline(page)).toEqual(["Made-up message 1, Completed", "  Made-up task 512, Completed"]);

	await page.reload();
	const search = page.getByRole("searchbox", { name: "Search conversations" });
	await search.fill("nowhere");
	await page.getByText("Nothing matches.").waitFor();
	await search.fill("17 MESSAGE");
	await open(page, /Made-up message 17/);
	await eventually(() => topOfTurn(17)).toSatisfy((top) => top > 0 && top < 200);
});

test("on a phone, a search result opens at its match, highlighted, and the search is kept", async ({ page, user }) => {
	const filler = "A line of no interest.\n".repeat(150);
	await user.api("POST", "/api/messages", { text: `Notes\n${filler}We don’t take the ferry.\n${filler}` });
	await page.setViewportSize({ width: 375, height: 700 });
	await button(page, "Conversations").click();
	await page.getByRole("searchbox").fill(`"don't take" ferry?`);
	await open(page, /We don’t take/);
	const highlights = () =>
		page.evaluate(() =>
			[...CSS.highlights.get("matches")].map((range) => {
				const { top, bottom } = range.getBoundingClientRect();
				return [range.toString(), top > 100 && bottom < 550];
			}),
		);
	await turn(page, 1).waitFor();
	await eventually(highlights).toEqual([
		["don’t take", true],
		["ferry", true],
	]);
	await button(page, "Conversations").click();
	expect(await page.getByRole("searchbox").inputValue()).toBe(`"don't take" ferry?`);
});
