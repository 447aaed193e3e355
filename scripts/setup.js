// Installs the workspace with pnpm, passing on any filters. npx is slow to start, so it only fetches the first pnpm.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
const installed = "node_modules/pnpm/bin/pnpm.cjs";
const pnpm = existsSync(installed) ? `node ${installed}` : `npx -y --loglevel=error ${packageManager}`;
const flags = ["--frozen-lockfile", "--loglevel=warn", "--config.confirmModulesPurge=false", ...process.argv.slice(2)];
execSync(`${pnpm} install ${flags.join(" ")}`, { stdio: "inherit" });
