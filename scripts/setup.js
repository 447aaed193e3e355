// Installs the workspace with pnpm, passing on any filters.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const PNPM = "node_modules/pnpm/bin/pnpm.cjs";
const FLAGS = ["--frozen-lockfile", "--loglevel=warn", "--config.confirmModulesPurge=false", ...process.argv.slice(2)];

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
const install = (pnpm) =>
	spawnSync(`${pnpm} install ${FLAGS.join(" ")}`, { shell: true, stdio: "inherit" }).status ?? 1;

// pnpm records what it has installed. With all of it there, node_modules is left alone, as other commands may be using it.
if (read("node_modules/.pnpm/lock.yaml") === read("pnpm-lock.yaml")) process.exit();

if (existsSync(PNPM)) process.exitCode = install(`node ${PNPM}`);
// npx is slow to start, so it runs only where there is no pnpm: at first, or when pnpm has deleted itself with
// node_modules, as it does when its store has moved.
if (!existsSync(PNPM))
	process.exitCode = install(`npx -y --loglevel=error ${JSON.parse(read("package.json")).packageManager}`);
