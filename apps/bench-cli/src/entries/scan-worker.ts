import { setFlagsFromString } from "node:v8";

// A scan keeps every core busy, so V8's helper threads take their time from it. The flags hold for the whole process,
// and are set only here because a thread that starts after them cannot use Node's code cache.
setFlagsFromString("--no-turbo-inlining");
setFlagsFromString("--no-parallel-scavenge");
// Nearly all that a scan makes dies young. More room for it, or a place among the old, would only take memory.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--no-allocation-site-pretenuring");
await import("@fanmeter/stream-parser/worker");
