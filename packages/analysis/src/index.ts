export * from "./public/trace.js";
