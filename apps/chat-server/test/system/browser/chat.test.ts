import { readFile } from "node:fs/promises";
import { foldEvents, runEventSchema } from "@fanmeter/events";
import { createPricer, priceRun } from "@fanmeter/metering";
import { expect } from "vitest";
import { startServer } from "../../server.js";
import {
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

const agentsPanel = (page) => page.getByRole("region", { name: "Agents" });

test("a user signs in, sends a nested list, watches the tree to its end, reloads and sees the same", async ({
	page,
	simulator,
}) => {
	const server = await startServer({ env: { FANMETER_SIM_URL: simulator.url } });
	const billedBefore = simulator.ledger().length;
	const { mark, open } = closedGate();
	await page.goto(server.link);
	await page.getByText("Simulated model.").waitFor();
	expect(page.url()).not.toContain(server.token);

	await send(page, `Trip\n- Route\n  - Trains\n  - Ferries ${mark}\n- Hotels`);
	await eventually(() => outline(page)).toEqual([
		"Trip, Awaiting subagents",
		"  Route, Awaiting subagents",
		"    Trains, Completed",
		calling(`    Ferries ${mark}`),
		"  Hotels, Completed",
	]);
	open();
	await announced(page, "Turn 1: Completed. 5 agents");
	expect(await turn(page, 1).locator(".markdown strong").allInnerTexts()).toEqual(["2 of 2", "2 of 2"]);

	const pricer = createPricer();
	const ledger = simulator.ledger().slice(billedBefore);
	const billed = `$${ledger.reduce((sum, { model, usage }) => sum + pricer.costOf({ model, usage, time: Date.now(), speed: "standard" }), 0).toFixed(4)}`;
	expect(await page.getByRole("treeitem").first().ariaSnapshot()).toContain(`${billed} with subagents`);
	await eventually(() => page.getByRole("region", { name: "Daily budget" }).innerText()).toContain(billed);

	const timeline = () => page.locator(".lane path").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
	const shown = async () => [await page.getByRole("main").innerText(), await timeline()];
	const before = await shown();
	await page.reload();
	await page.getByRole("treeitem").first().waitFor();
	expect(await shown()).toEqual(before);
});

test("turns queue behind a tree, one can be cancelled, and Stop reaches every agent", async ({ page, user: _ }) => {
	const { mark } = closedGate();
	await send(page, `Wait\n- Slow ${mark}\n- Quick`);
	await eventually(() => outline(page)).toContain("  Quick, Completed");
	for (const number of [2, 3]) {
		await send(page, `Message ${number}`);
		await turn(page, number).getByText("Starts after the turn before it").waitFor();
	}
	await button(turn(page, 2), "Cancel").click();
	await turn(page, 2).getByText("Stopped").waitFor();
	await button(page, "Stop").click();
	await announced(page, "Turn 3: Completed");

	await button(page, /Show the agents of turn 2/).click();
	await eventually(() => outline(page)).toEqual(["Message 2, Stopped"]);
	await button(page, /Show the agents of turn 1/).click();
	await eventually(() => outline(page)).toEqual(["Wait, Stopped", `  Slow ${mark}, Stopped`, "  Quick, Completed"]);
});

test("the running turn is found behind more than a page of queued ones", async ({ page, server, user }) => {
	const { id } = await user.api("POST", "/api/conversations");
	const slow = `Slow ${closedGate().mark}`;
	for (const text of [slow, ...Array(20).fill("Next")])
		await user.api("POST", `/api/conversations/${id}/messages`, { text });
	await page.goto(`${server.url}/#/c/${id}`);
	await eventually(() => outline(page)).toEqual([calling(`${slow}`)]);
	expect(await page.getByText("Starts after the turn before it").count()).toBe(20);
});

test("the example delegates, leaves the draft alone, and exports as events", async ({ page, user: _ }) => {
	await messageBox(page).fill("My own words");
	await button(page, "Run this example").click();
	await announced(page, "Completed. 10 agents");

	for (const name of ["Export turn", "Export all"]) {
		const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
		const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
		const tree = foldEvents(lines.map((line) => runEventSchema.parse(JSON.parse(line))));
		const { agents, total } = priceRun(tree, createPricer());
		expect(agents).toHaveLength(10);
		expect(await agentsPanel(page).innerText()).toContain(`$${total.cost_usd.toFixed(4)}`);
	}
	await page.getByRole("link", { name: "New conversation" }).click();
	await eventually(() => messageBox(page).inputValue()).toBe("My own words");
});

test("markup from a user, a model or a tool stays text, and no image is loaded", async ({ page, server, user: _ }) => {
	const tag = "<img src=x onerror=alert(1)><style>*{display:none}</style>";
	const requested = [];
	page.on("request", (request) => requested.push(request.url()));
	await send(page, `<b>Title</b>\n- ${tag}\n- ![chart](${server.url}/chart.png) [go](javascript:alert(1))`);
	await announced(page, "Completed");
	await page.getByText("delegate_task").click();
	await page.locator(".caption", { hasText: "Output" }).waitFor();

	expect(await turn(page, 1).locator(".markdown").innerText()).toContain(tag);
	expect(await page.getByRole("region", { name: "Selected agent" }).innerText()).toContain(tag);
	expect(await page.getByRole("main").locator("img, style, b, a:not([href^=http])").count()).toBe(0);
	expect(requested.filter((url) => /chart\.png|\/x$/.test(url))).toEqual([]);
});

test("a long message is folded, and a large tree collapses to its first level", async ({ page, user: _ }) => {
	const items = Array.from({ length: 16 }, (_, index) => `  - Item ${index + 1}`);
	await send(page, ["Big", "- Group", ...items].join("\n"));
	await announced(page, "Completed. 18 agents");
	expect(await page.locator(".prompt").innerText()).not.toContain("Item 16");
	await button(page, "Show the whole message").click();
	await page.locator(".prompt").getByText("Item 16").waitFor();
	await button(page, "Collapse all").click();
	await eventually(() => outline(page)).toEqual(["Big, Completed", "  Group, Completed"]);
});
