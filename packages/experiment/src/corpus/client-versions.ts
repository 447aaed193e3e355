import type { DrivenClient } from "../options.js";
import type { Corpus } from "./schema.js";

/** The release of each client that an experiment ran. A corpus has a field for each, and the published one has the first. */
export function clientVersions({ claude_code_version, provenance }: Corpus): Record<DrivenClient, string | undefined> {
	return { "claude-code": claude_code_version?.replace(" (Claude Code)", ""), codex: provenance?.codex_version };
}
