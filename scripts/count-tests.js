// Adds up the packages' test results for .ci/run. In CI a skipped test is a failure.
import { existsSync, readdirSync, readFileSync } from "node:fs";

const failedSteps = Number(process.argv[2]);
const folders = ["packages", "apps"].flatMap((group) => readdirSync(group).map((name) => `${group}/${name}`));
let [passed, failed] = [0, 0];

for (const [folder, suite] of folders.flatMap((folder) => ["test", "system"].map((suite) => [folder, suite]))) {
	const file = `${folder}/.turbo/${suite}-results.json`;
	if (!existsSync(file)) {
		console.log(`${file} is missing`);
		failed++;
		continue;
	}
	for (const { status, fullName } of JSON.parse(readFileSync(file, "utf8")).testResults.flatMap(
		(suite) => suite.assertionResults,
	)) {
		if (status === "passed") passed++;
		else {
			console.log(`${status}: ${folder}: ${fullName}`);
			failed++;
		}
	}
}

// A failed test also fails its step, and is not counted twice.
failed = Math.max(failed, failedSteps);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
