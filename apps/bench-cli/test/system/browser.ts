import { chromium } from "playwright-core";
import which from "which";

const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
export const executablePath = BROWSERS.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
if (!executablePath) console.warn("The pages' browser tests are skipped, because Chromium is not on PATH.");

export const launch = () => chromium.launch({ executablePath, args: ["--disable-gpu"] });

/** The pairs of an axis's labels that cover each other. */
export function findOverlaps(page) {
	return page.locator(".axis span:visible, .plot span:visible").evaluateAll((labels) => {
		const boxes = labels.map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }));
		const cover = (a, b) =>
			a.left + 1 < b.right && b.left + 1 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
		return boxes.flatMap((a, at) =>
			boxes.slice(0, at).flatMap((b) => (cover(a.box, b.box) ? `${b.text} | ${a.text}` : [])),
		);
	});
}
