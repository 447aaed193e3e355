import { expect } from "vitest";
import {
	alerted,
	announced,
	button,
	calling,
	closedGate,
	eventually,
	messageBox,
	outline,
	send,
	test,
	turn,
} from "./harness.js";

const listTurnCounts = async (user) =>
	(await user.api("GET", "/api/conversations")).conversations.map(({ title, turn_count }) => [title, turn_count]);

test("a message whose 202 is lost is delivered once, and the next conversation is a new one", async ({
	page,
	user,
}) => {
	await page.route("**/messages", (route) => route.fetch().then(() => route.abort()), { times: 1 });
	await send(page, "Only once");
	await announced(page, "Completed");
	expect([await page.getByRole("alert").count(), await messageBox(page).inputValue()]).toEqual([0, ""]);

	await page.getByRole("link", { name: "New conversation" }).click();
	await button(page, "Run this example").waitFor();
	await send(page, "Another");
	await announced(page, "Turn 1: Completed");
	expect(await listTurnCounts(user)).toEqual([
		["Another", 1],
		["Only once", 1],
	]);
});

test("a double press sends once, and what is typed during a slow send is kept", async ({ page, user }) => {
	const held = [];
	await page.route("**/messages", (route) => held.push(route));
	await messageBox(page).fill("First");
	await button(page, "Send").dblclick();
	await messageBox(page).pressSequentially("Second");
	await eventually(() => held.length).toBe(1);
	await held[0].continue();
	await announced(page, "Completed");
	await page.keyboard.type(" thought");
	expect([await messageBox(page).inputValue(), held.length]).toEqual(["Second thought", 1]);
	expect(await listTurnCounts(user)).toEqual([["First", 1]]);
});

test("a double Stop leaves the queued turn alone, however fast the first one stops", async ({ page, user: _ }) => {
	const [first, second] = [closedGate(), closedGate()];
	await send(page, `One ${first.mark}`);
	await turn(page, 1).waitFor();
	await send(page, `Two ${second.mark}`);
	await turn(page, 2).waitFor();
	// The second press comes the moment that the button is the next turn's.
	await button(page, "Stop").evaluate((stop) => {
		const actions = stop.closest(".composer-actions");
		const watcher = new MutationObserver(() => {
			if (stop.isConnected) return;
			watcher.disconnect();
			actions.querySelector("button").click();
		});
		watcher.observe(actions, { childList: true });
		stop.click();
	});
	await eventually(() => outline(page)).toEqual([calling(`Two ${second.mark}`)]);
	second.open();
	await announced(page, "Turn 2: Completed");
	expect(await turn(page, 1).innerText()).toContain("Stopped");
});

test("a message that is too long for the server, or for a proxy before it, is kept", async ({ page, user: _ }) => {
	await messageBox(page).fill("word ".repeat(40_001));
	await alerted(page, "at most 200,000 characters. Cut 5 ");

	await page.route("**/messages", (route) => route.fulfill({ status: 413, body: "<h1>Too large</h1>" }));
	await send(page, "Not so long");
	await alerted(page, "Not sent. The message is too large.");
	expect(await messageBox(page).inputValue()).toBe("Not so long");
});

test("a message that could not be sent goes on being tried while another conversation is open", async ({
	page,
	user,
}) => {
	await user.api("POST", "/api/messages", { text: "Elsewhere" });
	await send(page, "Here");
	await announced(page, "Completed");
	await page.route("**/messages", (route) => route.abort());
	await send(page, "Offline");
	await alerted(page, "Trying again");
	await page.getByRole("link", { name: /Elsewhere/ }).click();
	await alerted(page, "“Offline” is still being sent.");
	await page.reload();
	await alerted(page, "“Offline” is still being sent.");
	await page.unroute("**/messages");
	await eventually(() => listTurnCounts(user)).toContainEqual(["Here", 2]);
	await eventually(() => page.getByRole("alert").count()).toBe(0);
});

test("a first message whose answer was lost stays deleted, unless it is sent anew", async ({ page, user }) => {
	async function loseThenDelete(meanwhile) {
		await page.route("**/messages", (route) => route.abort());
		await page.route("**/messages", (route) => route.fetch().then(() => route.abort()), { times: 1 });
		await send(page, "Regret");
		await meanwhile?.();
		await button(page, "Delete Regret").click();
		await button(page, "Delete").click();
		await page.getByText("No conversations yet.").waitFor();
		await page.unroute("**/messages");
		await eventually(() => page.getByRole("alert").count()).toBe(0);
	}
	await loseThenDelete();
	expect([await listTurnCounts(user), await messageBox(page).inputValue()]).toEqual([[], ""]);

	await loseThenDelete(() => button(page, "Stop trying").click());
	await button(page, "Send").click();
	await announced(page, "Completed");
	expect(await listTurnCounts(user)).toEqual([["Regret", 1]]);
});

test("each tab has its own draft of a new conversation, which outlasts a reload and the tab", async ({
	page,
	user: _,
}) => {
	const openTab = async () => {
		const tab = await page.context().newPage();
		await tab.goto(page.url());
		return tab;
	};
	await messageBox(page).fill("Mine");
	const other = await openTab();
	expect(await messageBox(other).inputValue()).toBe("");
	await messageBox(other).fill("Theirs");
	await page.reload();
	expect(await messageBox(page).inputValue()).toBe("Mine");
	await other.close({ runBeforeUnload: true });
	await eventually(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Theirs");
	const next = await openTab();
	expect(await messageBox(next).inputValue()).toBe("Theirs");
	for (const tab of [page, next]) await messageBox(tab).fill("");
	await next.close();
});
