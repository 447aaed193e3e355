import type { DrivenClient } from "../options.js";
import { CLAUDE_CODE } from "./claude-code.js";
import { CODEX } from "./codex.js";
import type { ClientKind, DriverKind } from "./driver.js";
import { ENGINE } from "./engine/driver.js";

export const KINDS: Record<DrivenClient, ClientKind> & Record<"engine" | "command", DriverKind> = {
	"claude-code": CLAUDE_CODE,
	codex: CODEX,
	engine: ENGINE,
	command: { configuration: [], takes: [], baseTokens: { main: 0, subagent: 0 } },
};

export const ANY_CONFIGURATION = [...new Set(Object.values(KINDS).flatMap(({ configuration }) => configuration))];
