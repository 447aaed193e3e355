import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { experimentJsonSchema } from "@fanmeter/experiment";
import { expect, test } from "vitest";
import { EXAMPLES, experiment, experimentFile, FAST, fakeClaude, shell } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const ONCE = { ...FAST, rounds: 1, driver: "engine" };

test("the schema that is shipped is today's", async () => {
	await expect(experimentJsonSchema()).toMatchFileSnapshot(join(EXAMPLES, "experiment.schema.json"));
});

test("two prompts or models are two arms, and each run gets a fresh copy that leaves the original alone", async () => {
	const file = experimentFile({
		arms: [{ name: "new", model: "claude-haiku-4-5", prompt: 'Find "FOUND".' }, { name: "old" }],
		check: shell("grep -q FOUND && [ ! -e left ] && [ ! -e results ] && touch left && echo spoilt > link"),
	});
	const folder = dirname(file);
	symlinkSync(join(folder, "a.txt"), join(folder, "link"));
	const options = { ...ONCE, file, out: join(folder, "results") };
	const { passed, runs } = await experiment(options);
	expect(passed).toBe(true);
	expect(runs.map(({ usage_by_model }) => Object.keys(usage_by_model))).toEqual([
		["claude-haiku-4-5"],
		["claude-opus-4-6"],
	]);
	expect([readFileSync(join(folder, "a.txt"), "utf8"), existsSync(join(folder, "left"))]).toEqual([
		"FOUND it\n",
		false,
	]);

	expect((await experiment(options)).runs).toEqual(runs);
	writeFileSync(join(folder, "a.txt"), "edited");
	await expect(experiment(options)).rejects.toThrow("folder_digest");
});

test("the work's own folder is refused as --out", async () => {
	const file = experimentFile({});
	await expect(experiment({ ...ONCE, file, out: dirname(file) })).rejects.toThrow("which is copied for every run");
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
])("the mistake %j is named by file and field, before any run", async (fields, want) => {
	const ran = join(tempDir(), "ran");
	const file = experimentFile(fields);
	const { message } = await experiment({ file, claude: fakeClaude(`touch ${ran}`) }).catch((error) => error);
	expect(existsSync(ran)).toBe(false);
	expect(message).toContain(file);
	expect(message).toMatch(want);
});
