export { createNamer, createNames, isPlainName } from "./share/names.js";
export { shareableTrace } from "./share/trace.js";
export { MOST_RUNS, trimForPage, withoutText } from "./share/trim.js";
