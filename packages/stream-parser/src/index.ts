export { InputError } from "./limits.js";
export { parseStream, type StreamOptions, StreamParser } from "./run/stream-parser.js";
export { toolKind } from "./sources/tool-kind.js";
