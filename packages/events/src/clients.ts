/**
 * Each client that fanmeter reads, with its name for people. It stands here because every package may import this one.
 * Tables of what a package knows of a client are keyed by `ClientName`, so a new client does not compile without them.
 */
export const CLIENT_LABELS = {
	"claude-code": "Claude Code",
	codex: "Codex",
	opencode: "OpenCode",
	gemini: "Gemini CLI",
} as const;

export type ClientName = keyof typeof CLIENT_LABELS;

export const CLIENTS = /* @__PURE__ */ Object.keys(CLIENT_LABELS) as ClientName[];

/** What else a session's `source` may be: our engine, the recorder, or an application's spans. */
export const OTHER_SOURCES = ["engine", "ai-sdk", "otlp"] as const;
