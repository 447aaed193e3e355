import { claudeCode } from "./claude-code/source.js";
import type { Source } from "./source.js";

export const SOURCES: Source[] = [claudeCode];
