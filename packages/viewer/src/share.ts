export { createNamer, createNames, isPlainName } from "./share/names.js";
export { shareableTrace } from "./share/trace.js";
