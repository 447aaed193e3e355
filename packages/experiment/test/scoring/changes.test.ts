import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyChanges, listChanges } from "../../src/scoring/changes.js";
import { writeFiles } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const START = { "a.txt": "a", "gone/b.txt": "b", "lib/c.txt": "c", "lib/guarded": "kept" };

async function carry(script) {
	const [copy, work] = [writeFiles(START), tempDir()];
	cpSync(copy, work, { recursive: true });
	execFileSync("sh", ["-c", script], { cwd: work });
	await applyChanges(work, copy, await listChanges(copy, work, (path) => !path.endsWith("guarded")));
	return { copy, left: await listChanges(copy, work, () => true) };
}

test("edits, modes, new and removed files and folders, and a file that became a folder, are all carried", async () => {
	const script =
		"echo x > lib/c.txt; chmod +x lib/c.txt; rm -r gone a.txt; mkdir -p a.txt/empty; echo y > a.txt/d; ln -s lib l";
	expect((await carry(script)).left).toEqual([]);
});

test("a guarded file outlives its folder's removal, and no link leads out of the copy", async () => {
	const outside = tempDir();
	const { copy } = await carry(
		`rm -r lib; ln -s ${outside} lib; ln -s ${outside} out; ln -s $PWD/a.txt own; mkfifo pipe`,
	);
	expect(readdirSync(copy)).toEqual(["a.txt", "gone", "lib", "own"]);
	expect([readFileSync(join(copy, "lib/guarded"), "utf8"), readlinkSync(join(copy, "own"))]).toEqual(["kept", "a.txt"]);
});
