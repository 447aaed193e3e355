// Installs the named parts of the workspace with pnpm. With no name it installs everything, and passes on any flags.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const PNPM = "node_modules/pnpm/bin/pnpm.cjs";
const FLAGS = ["--frozen-lockfile", "--loglevel=warn", "--config.confirmModulesPurge=false"];

// The two clients are 700 MB, so each is installed only once an experiment or a system test needs it.
const PARTS = {
	cli: ["fanmeter-workspace", "fanmeter..."],
	product: ["fanmeter-workspace", "./packages/*", "./apps/*", "@fanmeter/samples"],
	"claude-code": ["fanmeter-workspace", "@fanmeter/pinned-claude-code"],
	codex: ["fanmeter-workspace", "@fanmeter/pinned-codex"],
};

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
const stampOf = (part) => `node_modules/.installed-${part}`;

function install(flags) {
	const run = (pnpm) => spawnSync(`${pnpm} install ${flags.join(" ")}`, { shell: true, stdio: "inherit" }).status ?? 1;
	const status = existsSync(PNPM) ? run(`node ${PNPM}`) : 1;
	// npx is slow to start, so it runs only where there is no pnpm: at first, or when pnpm has deleted itself with
	// node_modules, as it does when its store has moved.
	return existsSync(PNPM) ? status : run(`npx -y --loglevel=error ${JSON.parse(read("package.json")).packageManager}`);
}

const words = process.argv.slice(2);
const parts = words.filter((word) => word in PARTS);
const lock = read("pnpm-lock.yaml");
const digest = createHash("sha256").update(lock).digest("hex");

// With nothing missing, node_modules is left alone, as other commands may be using it. pnpm records a whole install itself.
const hasEverything = read("node_modules/.pnpm/lock.yaml") === lock;
if (hasEverything || (parts.length > 0 && parts.every((part) => read(stampOf(part)) === digest))) process.exit();

const filters = parts.flatMap((part) => PARTS[part]).map((filter) => `"--filter=${filter}"`);
process.exitCode = install([...FLAGS, ...filters, ...words.filter((word) => !parts.includes(word))]);
if (process.exitCode === 0) for (const part of parts) writeFileSync(stampOf(part), digest);
