import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { experimentJsonSchema } from "@fanmeter/experiment";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, experimentFile, FAST, fakeClaude } from "./helpers.js";

const ONCE = [...FAST, "--rounds", "1"];

async function init(example) {
	const folder = join(tempDir(), "my experiment");
	expect((await fanmeter(["init", folder, "--example", example])).exitCode).toBe(0);
	return join(folder, "experiment.yaml");
}

test.concurrent.each(["claude-code", "engine"])(
	"the log example runs on %s, with its subagents on their own model",
	async (driver) => {
		const { exitCode, runs } = await experiment(["run", await init("incident-logs"), ...ONCE, "--driver", driver]);
		expect(exitCode).toBe(0);
		expect(runs).toMatchObject([
			{ arm: "small-readers", n: 4, check_ok: true, parent_fixture_touches: 0 },
			{ arm: "inline", n: 4, check_ok: true, parent_fixture_touches: 4 },
		]);
		expect(Object.keys(runs[0].usage_by_model).sort().join()).toMatch(/^claude-haiku-4-5.*,claude-opus-4-6$/);
	},
);

test.concurrent("the test example runs, and its check fails when a result is lost", async () => {
	const args = ["run", await init("slow-tests"), ...ONCE, "--units", "1"];
	const [kept, lost] = await Promise.all([experiment(args), experiment([...args, "--sim-fault", "lost-marker"])]);
	expect([kept.exitCode, lost.exitCode]).toEqual([0, 1]);
	expect(lost.runs[0]).toMatchObject({ check_ok: false, check_output: "it exited with code 1\nNo result for cart" });
});

test("init writes the schema that is shipped, and overwrites nothing", async () => {
	const file = await init("slow-tests");
	await expect(experimentJsonSchema()).toMatchFileSnapshot("../../examples/experiment.schema.json");
	expect(readFileSync(join(dirname(file), "experiment.schema.json"), "utf8")).toBe(experimentJsonSchema());
	writeFileSync(file, "mine");
	const again = await fanmeter(["init", dirname(file)]);
	expect([again.exitCode, readFileSync(file, "utf8")]).toEqual([2, "mine"]);
});

test.concurrent.each(["claude-code", "engine"])(
	"on %s, a unit's name reaches each command as one argument",
	async (driver) => {
		const outside = tempDir();
		const units = [`a; touch ${outside}/1`, `$(touch ${outside}/2) it's`, "unit.sh"];
		const files = {
			"unit.sh": 'echo "FOUND $# $1"',
			"check.sh": 'reply=$(cat); for u; do case $reply in *"FOUND 1 $u"*) ;; *) exit 1;; esac; done; [ $# = 3 ]',
		};
		const file = experimentFile(
			{ units, unit_command: ["sh", "unit.sh", "{unit}"], check: ["sh", "check.sh", "{units}"] },
			files,
		);
		const { exitCode, runs } = await experiment(["run", file, ...ONCE, "--driver", driver]);
		expect(runs).toMatchObject([{ check_ok: true }, { check_ok: true }]);
		expect(runs[1].tool_calls.map(({ touches }) => touches)).toEqual(units.map((unit) => [unit]));
		expect([exitCode, readdirSync(outside)]).toEqual([0, []]);
	},
);

test.concurrent("two prompts or models are two arms, and each run gets a fresh copy that leaves the original alone", async () => {
	const file = experimentFile({
		arms: [{ name: "new", model: "claude-haiku-4-5", prompt: 'Find "FOUND".' }, { name: "old" }],
		check: ["sh", "-c", "grep -q FOUND && [ ! -e left ] && [ ! -e results ] && touch left && echo spoilt > link"],
	});
	const folder = dirname(file);
	symlinkSync(join(folder, "a.txt"), join(folder, "link"));
	const args = ["run", file, ...ONCE, "--driver", "engine"];
	const { exitCode, runs, out } = await experiment(args, { out: join(folder, "results") });
	expect(exitCode).toBe(0);
	expect(runs.map(({ usage_by_model }) => Object.keys(usage_by_model))).toEqual([
		["claude-haiku-4-5"],
		["claude-opus-4-6"],
	]);
	expect([readFileSync(join(folder, "a.txt"), "utf8"), existsSync(join(folder, "left"))]).toEqual([
		"FOUND it\n",
		false,
	]);

	expect((await experiment(args, { out })).runs).toEqual(runs);
	writeFileSync(join(folder, "a.txt"), "edited");
	expect((await fanmeter([...args, "--out", out])).stderr).toContain("folder_digest");
});

test.concurrent("the work's own folder is refused as --out", async () => {
	const file = experimentFile({});
	const { exitCode, stderr } = await fanmeter(["run", file, ...ONCE, "--out", dirname(file)]);
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining("which is copied for every run")]);
});

test.concurrent.each([
	[{ check: "npm test" }, /check: give a list of words/],
	[{ check: ["sleep", 1.1] }, /check\[1\]: .*quotes around a number/],
	[{ check: ["no-such-program"] }, /check: there is no program "no-such-program"/],
	[{ check: ["node", "{here}/chek.js"] }, /check: .*chek\.js does not exist/],
	[{ check: ["{here}/a.txt"] }, /check: .*a\.txt is missing or not executable/],
	[{ unit_command: ["./nowhere.sh", "{unit}"] }, /unit_command: \.\/nowhere\.sh is missing/],
	[
		{ folder: undefined, setup: ["touch", "a.txt.log"], units: ["a.txt.log"], check: ["sh", "a.txt"] },
		/check: a\.txt lies beside the experiment file/,
	],
	[{ commands: [["npm test"]] }, /commands\[0\]: there is no program "npm test"/],
	[
		{ check: ["ls", "--in={units}"], units: ["src", "./src/a.txt"] },
		/check\[1\]: give \{units\} as a word of its own.*units\[1\]: it overlaps/s,
	],
	[{ arms: [{ name: "a" }, { name: "b", promt: "x" }] }, /arms\[1\]: .*"promt"/],
	[
		{ arms: [{ name: "a" }, { name: "a" }], prompt: undefined },
		/arms\[0\]\.prompt: missing.*arms\[1\]\.name: it is used twice/s,
	],
	[{ units: ["--force", "../up"] }, /units\[0\]: .*flag.*units\[1\]: give a path inside/s],
	[{ units: ["a.txt", "b.txt"] }, /units\[1\]: the folder has no b\.txt/],
	[{ folder: "nowhere" }, /folder: cannot copy/],
	[{ setup: ["sh", "-c", "echo no disk; exit 4"] }, /setup: it exited with code 4.*no disk/s],
])("the mistake %j is named by file and field, before any run", async (fields, message) => {
	const ran = join(tempDir(), "ran");
	const file = experimentFile(fields);
	const { exitCode, stderr } = await fanmeter(["run", file, "--yes", "--claude", fakeClaude(`touch ${ran}`)]);
	expect([exitCode, existsSync(ran)]).toEqual([2, false]);
	expect(stderr).toContain(file);
	expect(stderr).toMatch(message);
});
