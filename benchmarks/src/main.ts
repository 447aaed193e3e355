import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";

const findScript = (name: string): string => join(import.meta.dirname, name, "bench.ts");
const names = readdirSync(import.meta.dirname).filter((name) => existsSync(findScript(name)));
const [wanted, ...flags] = process.argv.slice(2);

if (wanted !== undefined && !names.includes(wanted)) {
	console.error(`There is no benchmark "${wanted}". Name one of ${names.join(", ")}, or none to run them all.`);
	process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of wanted === undefined ? names : [wanted]) {
	console.log(`\n## ${name}\n`);
	// A process each, so that one benchmark's heap and compiled code cannot colour the next.
	const { status } = spawnSync(process.execPath, [...process.execArgv, findScript(name), ...flags], {
		stdio: "inherit",
	});
	if (status !== 0) process.exitCode = 1;
}
