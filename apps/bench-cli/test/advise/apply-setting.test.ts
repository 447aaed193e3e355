import { expect, test } from "vitest";
import { applySetting } from "../../src/advise/apply-setting.js";

test.each([null, "", "\r\n"])("a settings file that holds %j has no settings", (current) => {
	const { before, after } = applySetting({ kind: "json", file: "a.json", values: { on: true } }, current);
	expect([before, after].map((text) => JSON.parse(text))).toEqual([{}, { on: true }]);
});

test("a TOML edit keeps the rest of its section", () => {
	const current = "[agents]\r\nmax_threads = 4\r\n";
	expect(applySetting({ kind: "toml", file: "a.toml", values: { agents: { model: "small" } } }, current)).toEqual({
		before: current,
		after: '[agents]\nmax_threads = 4\nmodel = "small"\n',
	});
});
