import { setFlagsFromString } from "node:v8";

// A scan keeps every core busy, so V8's helper threads take their time from it. The flags hold for the whole process,
// and are set only here because a thread that starts after them cannot use Node's code cache.
setFlagsFromString("--no-turbo-inlining");
setFlagsFromString("--no-parallel-scavenge");
await import("@fanmeter/stream-parser/worker");
