import { join } from "node:path";

const TOOLS = join(import.meta.dirname, "../../../../tools");
const PLATFORM = `${process.platform}-${process.arch}`;

export const CLAUDE = join(TOOLS, `claude-code/node_modules/@anthropic-ai/claude-code-${PLATFORM}/claude`);
const CODEX = join(TOOLS, "codex/node_modules/@openai/codex/bin/codex.js");

/** The options that choose each driver. */
export const DRIVERS = {
	"claude-code": { claude: CLAUDE },
	codex: { driver: "codex", codex: CODEX },
	engine: { driver: "engine" },
};
