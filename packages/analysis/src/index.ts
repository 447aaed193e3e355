export * from "./public/advice.js";
export * from "./public/causes.js";
export * from "./public/live.js";
export * from "./public/subagents.js";
export * from "./public/trace.js";
