import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { Link } from "../facts.js";
import { asText, parseLine, type Row } from "../json.js";
import type { Machine, Relatives } from "../source.js";

/** The subagent that a file is named for. */
export function findAgentId(path: string): string | null {
	const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
	return name.startsWith("agent-") && name.endsWith(".jsonl") ? name.slice(6, -6) || null : null;
}

export function findSessionId(path: string): string | null {
	return /([^/\\]+)[/\\]subagents[/\\]/.exec(path)?.[1] ?? null;
}

/** A subagent's file belongs with the transcript that its session's folder is named for. */
export function findFamily(path: string): string | null {
	const end = path.lastIndexOf(`${sep}subagents${sep}`);
	return end < 0 ? null : `${path.slice(0, end)}.jsonl`;
}

export function findFamilyFolder(path: string): string | null {
	return findAgentId(path) === null ? `${path.replace(/\.(jsonl|ndjson)$/i, "")}${sep}subagents` : null;
}

export function listMetaFiles(path: string): string[] {
	return findAgentId(path) === null ? [] : [`${path.slice(0, -".jsonl".length)}.meta.json`];
}

/** What the `agent-ID.meta.json` beside a subagent's file says. Older releases write none, and the call says the same. */
export function readMeta(path: string, agentId: string): Link {
	let meta: Row = {};
	try {
		meta = parseLine(readFileSync(listMetaFiles(path)[0] ?? "", { encoding: "utf8" }))?.[0] ?? {};
	} catch {}
	return {
		agentId,
		callId: asText(meta.toolUseId),
		parentAgentId: asText(meta.parentAgentId),
		agentType: asText(meta.agentType),
		description: asText(meta.description),
		name: asText(meta.name),
		forked: meta.isFork === true,
		background: meta.requestShape === "background",
	};
}

/** In 2.0 the subagents of all a project's sessions lie beside their transcripts. */
export function listRelatives(files: { path: string; sessions: string[] }[]): Relatives {
	const folders = new Set(files.map(({ path }) => dirname(path)));
	return {
		own: files.flatMap(({ path, sessions }) =>
			sessions.filter((id) => /^[\w-]+$/.test(id)).map((id) => join(dirname(path), id, "subagents")),
		),
		possible: [...folders].flatMap((folder) => listFolder(folder, "agent-").filter(findAgentId)),
	};
}

/** Some 1.0 releases kept their history under ~/.config. */
export function listLocations(machine: Machine): string[] {
	const { CLAUDE_CONFIG_DIR: configured, XDG_CONFIG_HOME: config } = machine.env;
	if (configured) return configured.split(",").map((folder) => join(folder.trim(), "projects"));
	const homes = [join(machine.home, ".claude"), join(config || join(machine.home, ".config"), "claude")];
	return [...homes.map((home) => join(home, "projects")), ...listDesktopLocations(machine)];
}

/** The desktop app gives each session a folder, which also holds the user's own files. */
function listDesktopLocations({ env, home, platform }: Machine): string[] {
	const byPlatform: Record<string, string> = {
		darwin: join(home, "Library", "Application Support"),
		win32: env.APPDATA || join(home, "AppData", "Roaming"),
	};
	const data = byPlatform[platform] ?? (env.XDG_CONFIG_HOME || join(home, ".config"));
	return listFolder(join(data, "Claude", "local-agent-mode-sessions"))
		.flatMap((account) => listFolder(account))
		.flatMap((organisation) => listFolder(organisation, "local_"))
		.flatMap((session) => [join(session, ".claude", "projects"), join(session, "audit.jsonl")]);
}

function listFolder(folder: string, prefix = ""): string[] {
	try {
		const names = readdirSync(folder).filter((name) => name.startsWith(prefix));
		return names.sort().map((name) => join(folder, name));
	} catch {
		return [];
	}
}
