import { expect, test } from "vitest";
import { findItems, nameItem } from "../../src/advise/items.js";

test("a change's name finds that change alone, before and after another is applied", () => {
	const advice = [
		["cache-lifetime", "claude-code", "main"],
		["main-model", "claude-code", "main"],
		["main-model", "codex", "main"],
		["cheaper-model", "claude-code", "Explore"],
		["cheaper-model", "claude-code", "Plan"],
	].map(([code, source, scope]) => ({ code, source, scope }));
	const names = advice.map((one) => nameItem(one, advice));
	expect(names.slice(0, 4)).toEqual([
		"cache-lifetime",
		"main-model:claude-code",
		"main-model:codex",
		"cheaper-model:claude-code:Explore",
	]);
	const left = advice.slice(2);
	expect(names.map((name) => findItems(left, name))).toEqual([[], [], ...left.map((one) => [one])]);
	expect(findItems(advice, "2")).toEqual([advice[1]]);
});
