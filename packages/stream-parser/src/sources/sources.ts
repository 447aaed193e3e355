import { CLIENT_LABELS, CLIENTS } from "@fanmeter/events";
import { claudeCode } from "./claude-code/source.js";
import { codex } from "./codex/source.js";
import { gemini } from "./gemini/source.js";
import { opencode } from "./opencode/source.js";
import type { ClientFiles, Source, SourceName } from "./source.js";

const BY_NAME: Record<SourceName, ClientFiles> = { "claude-code": claudeCode, codex, opencode, gemini };

export const SOURCES: Source[] = /* @__PURE__ */ CLIENTS.map((name) => ({
	name,
	label: CLIENT_LABELS[name],
	...BY_NAME[name],
}));
