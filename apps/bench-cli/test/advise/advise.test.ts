import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { adviseFiles } from "@fanmeter/analysis/node";
import { DATA } from "@fanmeter/samples/captures";
import { describe, expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";

const PAPER = join(import.meta.dirname, "../data/advice");
const EXAMPLE = join(import.meta.dirname, "../../dist/example-history");
const CAPTURES = join(DATA, "captures");
const json = async (args, options) => JSON.parse((await fanmeter([...args, "--json"], options)).stdout);

test.each(readdirSync(PAPER))("agrees with the replay worked out on paper: %s", async (name) => {
	const holds = (actual, expected) => {
		if (typeof expected === "object") for (const key in expected) holds(actual[key], expected[key]);
		else expect(actual).toEqual(typeof expected === "number" ? expect.closeTo(expected, 6) : expected);
	};
	const { advise } = JSON.parse(readFileSync(join(PAPER, name, "expected.json"), "utf8"));
	holds(await adviseFiles([join(PAPER, name, "projects")]), advise);
});

test("every captured release has the meter's bill, and a range or a reason for each delegation", async () => {
	const [report, meter] = await Promise.all(["advise", "meter"].map((command) => json([command, CAPTURES])));
	expect(report.totals).toEqual({ ...meter.totals, cost_usd: expect.closeTo(meter.totals.cost_usd, 6) });
	const sound = report.delegations.filter(({ cannot_say }) => cannot_say === null);
	expect(sound.length).toBeGreaterThan(3);
	for (const { saved_low_usd, saved_high_usd } of sound) expect(saved_low_usd).toBeLessThan(saved_high_usd);
});

test("says why nested delegations paid together, when none did by itself", async () => {
	const [nested, flat] = await Promise.all(
		[join(CAPTURES, "2.1.358/nested/projects"), join(PAPER, "long-search/projects")].map((path) => adviseFiles([path])),
	);
	expect(nested.says.verdict).toMatch(/^Yes.* 3 delegations to 5 subagents saved .* None paid for sure by itself: /);
	expect(flat.says.verdict).toMatch(/^Yes.* 1 delegation saved (?!.*None paid)/);
});

describe("the screen", () => {
	test("is the manual's, labelled as made up, and fits 40 lines", async () => {
		const { stdout, stderr } = await fanmeter(["advise", "--example"]);
		const page = readFileSync(join(import.meta.dirname, "../../../../docs/changes.md"), "utf8");
		const [, shown] = /```text\n(What to change.*?)```/s.exec(page);
		expect([stdout, stderr]).toEqual([expect.stringContaining(shown.trim()), ""]);
		expect(stdout).toMatch(/^MADE UP/);
		expect(stdout.split("\n").length).toBeLessThanOrEqual(40);
	});

	test("keeps the break-even and the backtest behind --full, and only a target's changes with --target", async () => {
		const print = async (...flags) => (await fanmeter(["advise", "--example", ...flags])).stdout.replace(/\s+/g, " ");
		const [plain, full, target] = await Promise.all([print(), print("--full"), print("--target", "20%")]);
		const details = ["Your typical subagent", "The cache rule", "tokens in requests", "200K saves"];
		expect([plain, full].map((text) => details.filter((detail) => text.includes(detail)))).toEqual([[], details]);
		expect(target).toMatch(/To reach 20% at the least risk: these 2 changes together save about/);
		expect(target.match(/--item \S+/g)).toEqual(["--item cache-lifetime", "--item delegate-reading"]);
	});

	test("reads the user's history, says the same from its index, and gives a command that opens a delegation", async () => {
		const HOME = tempDir();
		cpSync(EXAMPLE, join(HOME, ".claude/projects"), { recursive: true });
		const { stdout } = await fanmeter(["advise", "--full"], { env: { HOME } });
		expect((await fanmeter(["advise", "--full"], { env: { HOME } })).stdout).toBe(stdout);
		const [, asked, id] = /Best: .*"(.*)".*\n +fanmeter trace (\w{8})\n/.exec(stdout);
		expect((await fanmeter(["trace", id], { env: { HOME } })).stdout).toContain(asked.slice(0, 20));
	});

	test("of a team has a row for each person, and leaves apply to one of them", async () => {
		const cwd = tempDir();
		const people = { ann: EXAMPLE, bob: join(PAPER, "breaks/projects") };
		await Promise.all(
			Object.entries(people).map(([user, path]) =>
				fanmeter(["export", path, "--out", `${user}.jsonl`, "--user", user], { cwd }),
			),
		);
		const [team, apply] = await Promise.all(
			[
				["advise", "."],
				["apply", ".", "--item", "1"],
			].map((args) => fanmeter(args, { cwd })),
		);
		expect(team.stdout).toMatch(/│ ann .* cache-lifetime │\n│ bob .* 51% .*fanmeter advise \. --user ann/s);
		expect(apply).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--user NAME") });
	});

	test("compares, and keeps to a period", async () => {
		const { stdout } = await fanmeter(["advise", "--example", "--compare", "--format", "markdown"]);
		expect(stdout).toMatch(/2026-09-12 to 2026-09-18 cost \$[\d.]+ more than 2026-09-05 to 2026-09-11/);
		expect(stdout).toMatch(/\| Sessions +\| +5 \| +7 \|/);
		expect((await fanmeter(["advise", "--example", "--until", "2026-01-01"])).stdout).toContain(
			"No requests were found",
		);
	});

	test("keeps a user's text inert, and out of a page unless asked", async () => {
		const folder = tempDir();
		cpSync(join(PAPER, "small-errand/projects"), folder, { recursive: true });
		const asked = JSON.stringify("=SECRET()\u001b[2J<b>");
		for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.includes(".json")))
			writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll('"look"', asked));
		const print = async (...flags) => (await fanmeter(["advise", folder, "--format", ...flags])).stdout;
		expect(await print("table", "--full")).toContain('"=SECRET()<b>"');
		expect(await print("csv")).toMatch(/^delegation,Explore,,[\d.]+,lost,-.*,'=SECRET\(\)<b>,/m);
		expect(await print("html")).not.toContain("SECRET");
		expect(await print("html", "--detail")).toMatch(/SECRET\(\).*&lt;b/);
	});
});

test.each([
	{ args: ["--example", "some.jsonl"], says: "Give one or the other" },
	{ args: ["--example", "--item", "1"], says: "--experiment DIR" },
	{ args: ["--example", "--experiment", "x", "--item", "99"], says: "cannot try 99" },
	{ args: [join(PAPER, "model-switch/projects"), "--experiment", "x"], says: "fanmeter init" },
	{ args: ["--example", "--target", "0.33"], says: "such as 33%" },
	{ args: [], says: "--example" },
])("refuses $args", async ({ args, says }) => {
	expect(await fanmeter(["advise", ...args])).toMatchObject({
		exitCode: 2,
		stdout: "",
		stderr: expect.stringContaining(says),
	});
});
