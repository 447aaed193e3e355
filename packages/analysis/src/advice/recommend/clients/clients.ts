import type { ClientName, OTHER_SOURCES } from "@fanmeter/events";
import { APPLICATION } from "./application.js";
import { CLAUDE_CODE } from "./claude-code.js";
import type { Client } from "./client.js";
import { CODEX } from "./codex.js";
import { ENGINE } from "./engine.js";
import { GEMINI } from "./gemini.js";
import { OPENCODE } from "./opencode.js";

const BY_SOURCE: Record<ClientName | (typeof OTHER_SOURCES)[number], Client> = {
	"claude-code": CLAUDE_CODE,
	codex: CODEX,
	opencode: OPENCODE,
	gemini: GEMINI,
	engine: ENGINE,
	"ai-sdk": APPLICATION,
	otlp: APPLICATION,
};

/** A history may name any source. */
export const CLIENTS = /* @__PURE__ */ new Map(/* @__PURE__ */ Object.entries(BY_SOURCE));

export function isStartedByHand(source: string, agentType: string): boolean {
	return CLIENTS.get(source)?.startedByHand?.includes(agentType) ?? false;
}

/** Where a project keeps what a setting's file holds. */
export function findProjectFile(source: string, file: string): string {
	return CLIENTS.get(source)?.inProject?.[file] ?? file.replace(/^~\//, "");
}
