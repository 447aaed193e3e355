// Installs the workspace with pnpm, passing on any filters.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);

// pnpm records what it has installed. With all of it there, node_modules is left alone, as other commands may be using it.
if (read("node_modules/.pnpm/lock.yaml") !== read("pnpm-lock.yaml")) {
	const { packageManager } = JSON.parse(read("package.json"));
	const installed = "node_modules/pnpm/bin/pnpm.cjs";
	// npx is slow to start, so it only fetches the first pnpm.
	const pnpm = existsSync(installed) ? `node ${installed}` : `npx -y --loglevel=error ${packageManager}`;
	const flags = [
		"--frozen-lockfile",
		"--loglevel=warn",
		"--config.confirmModulesPurge=false",
		...process.argv.slice(2),
	];
	execSync(`${pnpm} install ${flags.join(" ")}`, { stdio: "inherit" });
}
