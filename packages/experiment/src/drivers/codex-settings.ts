import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "smol-toml";
import { readText } from "../data-file.js";
import { ExperimentError } from "../error.js";
import type { Environment } from "../options.js";

const ACCESS_KEYS = [
	"model_provider",
	"model_providers",
	"openai_base_url",
	"chatgpt_base_url",
	"forced_login_method",
	"forced_chatgpt_workspace_id",
];

export interface CodexAccess {
	config: Record<string, unknown>;
	loginFile: string | undefined;
}

/** Authentication and routing from the user's own Codex home, and nothing else of it. */
export async function readCodexAccess({ CODEX_HOME, HOME, USERPROFILE }: Environment): Promise<CodexAccess> {
	const home = HOME ?? USERPROFILE;
	const folder = CODEX_HOME || (home && join(home, ".codex"));
	if (!folder) return { config: {}, loginFile: undefined };
	const settings = Object.entries(await readConfig(folder));
	const loginFile = resolve(folder, "auth.json");
	return {
		config: Object.fromEntries(settings.filter(([key]) => ACCESS_KEYS.includes(key))),
		loginFile: existsSync(loginFile) ? loginFile : undefined,
	};
}

export async function codexOverlayModel(overlay: string): Promise<string | undefined> {
	const { model } = await readConfig(join(overlay, ".codex"));
	return typeof model === "string" ? model : undefined;
}

async function readConfig(folder: string): Promise<Record<string, unknown>> {
	const path = join(folder, "config.toml");
	const text = existsSync(path) ? await readText(path) : "";
	try {
		return parse(text);
	} catch (error) {
		// The parser's own message quotes the lines around the mistake, which may hold a key.
		throw new ExperimentError(
			"bad-file",
			`${path} is not valid TOML at line ${(error as { line: number }).line}. Correct it.`,
		);
	}
}
