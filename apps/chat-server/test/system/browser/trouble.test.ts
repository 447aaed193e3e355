import { setTimeout as sleep } from "node:timers/promises";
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
	signIn,
	startTeamServer,
	test,
	tokenOf,
	turn,
} from "./harness.js";

test("a wrong token is refused, a pasted link signs in, and signing out forgets it", async ({ page, server }) => {
	await page.goto(`${server.url}/#token=wrong`);
	await alerted(page, "does not accept this token");
	await page.reload();
	await signIn(page, "“curly”");
	await alerted(page, "does not accept this token");
	await signIn(page, ` ${server.url}/#token=${tokenOf("spent")} `);
	await button(page, "Sign out").click();
	await page.getByRole("heading", { name: "Sign in" }).waitFor();
	expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(tokenOf("spent"));
});

test("a failed run shows its cause, and the conversation goes on", async ({ page, user: _ }) => {
	await send(page, "Please [fail]");
	await announced(page, "Turn 1: Failed");
	expect(await turn(page, 1).innerText()).toMatch(/This run failed.*asked to fail/);
	await send(page, "Again");
	await announced(page, "Turn 2: Completed");
});

test("a killed server is reported, the stream resumes where it broke, and the downtime is no agent's time", async ({
	page,
	simulator,
}) => {
	const server = await startTeamServer(simulator);
	const { mark, open } = closedGate();
	await page.goto(`${server.url}/#token=${tokenOf("user0")}`);
	await send(page, `Job\n- Slow ${mark}\n- Quick`);
	await eventually(() => outline(page)).toContain("  Quick, Completed");
	await messageBox(page).fill("Half a thought");

	await server.kill();
	const killedAt = Date.now();
	await alerted(page, "Connection lost");
	const downSeconds = await sleep(2000).then(() => (Date.now() - killedAt) / 1000);
	const [resumed] = await Promise.all([
		page.waitForResponse(/\/events/),
		startTeamServer(simulator, { data: server.data, port: Number(new URL(server.url).port) }),
	]);
	expect(Number(resumed.request().headers()["last-event-id"])).toBeGreaterThan(5);
	open();
	await announced(page, "Turn 1: Completed. 3 agents, ≈ $");
	expect([await page.getByRole("alert").count(), await messageBox(page).inputValue()]).toEqual([0, "Half a thought"]);
	const slow = await page.getByRole("treeitem").nth(1).locator(".time").innerText();
	const wall = await turn(page, 1)
		.locator(".chip")
		.getByText(/^[\d.]+ s$/)
		.innerText();
	expect(Number.parseFloat(wall) - Number.parseFloat(slow)).toBeGreaterThan(downSeconds - 0.1);
});

test("Stop goes as the run ends, however slow the listing is", async ({ page, user: _ }) => {
	const { mark, open } = closedGate();
	await send(page, `Slow ${mark}`);
	await eventually(() => outline(page)).toEqual([calling(`Slow ${mark}`)]);
	await page.route("**/api/conversations/*", () => {});
	open();
	await announced(page, "Completed");
	expect(await button(page, "Stop").count()).toBe(0);
});

test("a token that stops working asks for another, and then sends what it held up", async ({ page, user }) => {
	const withOldToken = (route) => route.continue({ headers: { authorization: "Bearer old" } });
	await page.route("**/api/messages", withOldToken, { times: 1 });
	await send(page, "Half a thought");
	await alerted(page, "no longer accepts your token");
	await signIn(page, tokenOf(user.name));
	await page.getByRole("link", { name: /Half a thought/ }).waitFor();
});

test("a hidden tab gives its connection back, and catches up when it is shown", async ({ page, user: _ }) => {
	const setHidden = (hidden) =>
		page.evaluate((value) => {
			Object.defineProperty(document, "hidden", { value, configurable: true });
			document.dispatchEvent(new Event("visibilitychange"));
		}, hidden);
	const { mark, open } = closedGate();
	await send(page, `Slow ${mark}`);
	await eventually(() => outline(page)).toEqual([calling(`Slow ${mark}`)]);
	await Promise.all([
		page.waitForEvent("requestfailed", (request) => request.url().includes("/events")),
		setHidden(true),
	]);
	open();
	await setHidden(false);
	await eventually(() => outline(page)).toEqual([`Slow ${mark}, Completed`]);
});
