import { setFlagsFromString } from "node:v8";

// A scan keeps every core busy, so V8's helper threads take their time from it. The flags hold for the whole process,
// and are set only here because a thread that starts after them cannot use Node's code cache.
setFlagsFromString("--no-turbo-inlining");
setFlagsFromString("--no-parallel-scavenge");
// Little of a scan's garbage outlives a line, so more room for young objects would only take memory.
setFlagsFromString("--semi-space-growth-factor=1");
await import("@fanmeter/stream-parser/worker");
