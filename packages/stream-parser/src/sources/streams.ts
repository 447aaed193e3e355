import { claudeCodeStream } from "./claude-code/stream.js";
import type { LineFormat } from "./source.js";

/** The formats that can be read live. They run in a browser too, so they import nothing of Node's. */
export const STREAMS: LineFormat[] = [claudeCodeStream];
