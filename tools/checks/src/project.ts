import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

export const REPOSITORY = join(import.meta.dirname, "../../..");

const NEVER_INSTALLED = /@anthropic-ai[/+]claude-code|ccusage|@openai[/+](agents|codex)/;

/** An empty npm project, such as a user starts with. */
export function createProject(folder: string): void {
	mkdirSync(join(folder, "home"), { recursive: true });
	writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
}

export async function npmInstall(project: string, specs: string[], env: Record<string, string> = {}): Promise<void> {
	await execa("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", ...specs], {
		cwd: project,
		env,
	});
}

/** An installed program gets a home of its own, no keys, and no `claude` on its PATH. */
export function asUser(project: string): {
	cwd: string;
	extendEnv: false;
	env: Record<string, string>;
	timeout: number;
} {
	const home = join(project, "home");
	return { cwd: project, extendEnv: false, env: { HOME: home, PATH: home }, timeout: 300_000 };
}

export function refuseHeavyDownloads(names: string[], where: string): void {
	const unwanted = names.filter((name) => NEVER_INSTALLED.test(name));
	if (unwanted.length > 0) throw new Error(`${where} downloaded ${unwanted.slice(0, 3).join(", ")}`);
}

export function passed(what: string): void {
	console.log(`ok: ${what}`);
}
