export * from "./public/advice.js";
export * from "./public/trace.js";
