import { claudeCodeStream } from "./claude-code/stream.js";
import { codexStream } from "./codex/stream.js";
import { geminiStream } from "./gemini/stream.js";
import { opencodeStream } from "./opencode/stream.js";
import type { LineFormat } from "./source.js";

/** The formats that can be read live. They run in a browser too, so they import nothing of Node's. */
export const STREAMS: LineFormat[] = [claudeCodeStream, codexStream, opencodeStream, geminiStream];
