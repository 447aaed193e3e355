import { existsSync } from "node:fs";
import { mkdir, mkdtemp, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readRuns } from "@fanmeter/stream-parser/node";
import { stringify } from "smol-toml";
import { ExperimentError } from "../error.js";
import { writePrompt } from "../prompt.js";
import type { McpServer } from "../setup/experiment.js";
import { type CodexAccess, codexOverlayModel, readCodexAccess } from "./codex-settings.js";
import type { Client, ClientKind, Driver, RunOrder } from "./driver.js";

/** Codex's own stream has the root's usage alone. Each thread's is in its rollout, so those are kept beside the stream. */
const rolloutFolder = (rawPath: string): string => rawPath.replace(/jsonl$/, "sessions");

export const CODEX: ClientKind = {
	configuration: ["AGENTS.md", ".codex"],
	takes: ["effort", "mcp_servers"],
	baseTokens: { main: 14_000, subagent: 14_000 },
	foreignModels: /^(claude|gemini)-/,
	homeVariable: "CODEX_HOME",
	readModel: codexOverlayModel,
	remedy: "Install it (npm install -g @openai/codex), or name it with --codex.",
	async open(client, _arms, { sim, cacheTtl = "default" }, env) {
		if (cacheTtl !== "default")
			throw new ExperimentError("bad-option", "Codex has no setting for the cache's lifetime. Leave out --cache-ttl.");
		return codexDriver(client, sim ? undefined : await readCodexAccess(env));
	},
};

/** A simulated run has no `access`. */
function codexDriver({ program, version }: Client, access: CodexAccess | undefined): Driver {
	return {
		name: "codex",
		version,
		async launch(order) {
			const { env, home, arm, work } = order;
			const CODEX_HOME = await makeCodexHome(order, access);
			// Codex installs no helper programs while its home lies in the temporary folder that it knows.
			const TMPDIR = await mkdtemp(join(home, "tmp-"));
			return {
				command: [program, "exec", "--json", "--skip-git-repo-check", "--sandbox", "workspace-write", "-"],
				// Codex finds the user's skills under HOME, so a live run gets a new one too.
				env: { ...(access ? env : { PATH: env.PATH }), HOME: home, CODEX_HOME, TMPDIR },
				input: writePrompt(arm, work.units),
				records: { sessions: join(CODEX_HOME, "sessions") },
			};
		},
		// Its home is new, whatever the command line says.
		isIsolated: () => true,
		async readRuns(rawPath) {
			if (!existsSync(rolloutFolder(rawPath))) return [];
			return (await readRuns([rolloutFolder(rawPath)])).runs.map(({ events }) => events);
		},
		// It takes no cap, so the loop follows its rollouts and stops it.
		reachedCap: () => false,
	};
}

async function makeCodexHome(order: RunOrder, access: CodexAccess | undefined): Promise<string> {
	const folder = join(order.home, ".codex");
	await mkdir(folder);
	// A link, so that a login that is refreshed stays the user's.
	if (access?.loginFile) await symlink(access.loginFile, join(folder, "auth.json"));
	await writeFile(join(folder, "config.toml"), stringify(configFor(order, access)), { mode: 0o600 });
	return folder;
}

function configFor({ arm, work, cwd, simulatorUrl }: RunOrder, access: CodexAccess | undefined): object {
	const simulator = { name: "simulator", base_url: `${simulatorUrl}/v1`, wire_api: "responses" };
	const servers = Object.entries(arm.mcpServers ?? {}).map(([name, server]) => [name, describeServer(server)]);
	return {
		...(access?.config ?? { model_provider: "simulator", model_providers: { simulator } }),
		model: arm.model,
		model_reasoning_effort: arm.effort,
		check_for_update_on_startup: false,
		analytics: { enabled: false },
		// These come from the user's account and the network, and are no part of an arm.
		features: { apps: false, plugins: false },
		// Wide enough that the arms are measured, not the limit.
		agents: { max_threads: 8 + work.units.length },
		mcp_servers: Object.fromEntries(servers),
		// Codex reads a project's .codex folder only if the project is trusted.
		...(arm.overlay && { projects: { [cwd]: { trust_level: "trusted" } } }),
	};
}

function describeServer(server: McpServer): object {
	const place = "url" in server ? { url: server.url, http_headers: server.headers } : server;
	return { ...place, required: true, default_tools_approval_mode: "approve" };
}
