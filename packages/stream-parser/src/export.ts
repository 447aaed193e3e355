export { type Label, labelSessions } from "./export/label.js";
export { EXPORT_VERSION, type ExportHeader, writeLine } from "./export/lines.js";
export { readSessions } from "./export/read-export.js";
export { removeFromExport } from "./export/remove.js";
export { type ExportOutcome, type NewLine, updateExport } from "./export/update-export.js";
