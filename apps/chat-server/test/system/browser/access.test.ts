import { expect } from "vitest";
import { accessibilityFaults, announced, button, eventually, messageBox, outline, send, test } from "./harness.js";

const LIST = "Trip\n- Route\n  - Trains\n  - Ferries [fail]\n- Hotels";

test("the keyboard alone sends a list and walks its tree", async ({ page: { keyboard }, page, user: _ }) => {
	await page.locator("textarea:focus").waitFor();
	for (const [index, line] of LIST.split("\n").entries()) {
		if (index > 0) await keyboard.press("Shift+Enter");
		await keyboard.insertText(line);
	}
	await keyboard.press("Enter");
	await announced(page, "Partly done. 5 agents");
	for (const _stop of ["Send", "Export turn", "Time", "Cost", "the tree"]) await keyboard.press("Tab");

	const current = () =>
		page.evaluate(() => {
			const row = document.getElementById(document.activeElement.getAttribute("aria-activedescendant"));
			return `${row.querySelector(".goal").textContent} in a ${getComputedStyle(row).outlineStyle} ring`;
		});
	for (const key of ["ArrowDown", "ArrowRight", "f"]) await keyboard.press(key);
	await eventually(current).toBe("Ferries [fail] in a solid ring");
	expect(await page.getByRole("region", { name: "Selected agent" }).innerText()).toContain("asked to fail");
	for (const key of ["ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
	await eventually(() => outline(page)).toEqual(["Trip, Completed", "  Route, Completed", "  Hotels, Completed"]);
	expect(await current()).toBe("Route in a solid ring");
});

test("axe finds no fault in light or dark, and does find a planted one", async ({ page, user: _ }) => {
	const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
	expect(await accessibilityFaults(page)).toEqual([]);
	await send(page, "Please [fail]");
	await announced(page, "Failed");
	await send(page, LIST);
	await announced(page, "Turn 2: Partly done");
	expect(await accessibilityFaults(page)).toEqual([]);

	const light = await background();
	await page.emulateMedia({ colorScheme: "dark" });
	await eventually(background).not.toBe(light);
	expect(await accessibilityFaults(page)).toEqual([]);
	await button(page, "Use the light theme").click();
	await eventually(background).toBe(light);

	await button(page, "Sign out").click();
	await button(page, "Sign in").waitFor();
	expect(await accessibilityFaults(page)).toEqual([]);
	await button(page, "Sign in").evaluate((element) => element.replaceChildren());
	expect(await accessibilityFaults(page)).toEqual([expect.stringContaining("button-name")]);
});

test("at a phone's width the chat, the agents and the list each fit", async ({ page, user: _ }) => {
	const overflowing = () =>
		page.evaluate(() =>
			[...document.querySelectorAll("body *")]
				.filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
				.map((element) => element.outerHTML.slice(0, 80)),
		);
	await page.setViewportSize({ width: 320, height: 640 });
	await send(page, `${LIST}\n- ${"unbroken".repeat(20)}`);
	await announced(page, "Partly done");
	await button(page, /Show the agents/).click();
	await page.getByRole("tree").waitFor();
	expect([await messageBox(page).count(), await overflowing(), await accessibilityFaults(page)]).toEqual([0, [], []]);

	await button(page, "Conversations").click();
	expect(await accessibilityFaults(page)).toEqual([]);
	await page.getByRole("link", { name: "New conversation" }).click();
	await button(page, "Run this example").waitFor();
	expect([await page.getByRole("dialog").count(), await overflowing()]).toEqual([0, []]);
});
