import { claudeCode } from "./claude-code/source.js";
import { codex } from "./codex/source.js";
import { gemini } from "./gemini/source.js";
import { opencode } from "./opencode/source.js";
import type { Source } from "./source.js";

export const SOURCES: Source[] = [claudeCode, codex, opencode, gemini];
