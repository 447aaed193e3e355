export { shareableMeter } from "./share/meter.js";
export { createNames, isPlainName, shareableWarnings } from "./share/names.js";
export { shareableTrace } from "./share/trace.js";
