export { describeSessions, type ExportContents, type TextKind } from "./node/export/describe-export.js";
export { type ExportOptions, exportFiles } from "./node/export/export-files.js";
export { hashName, hashProject } from "./node/export/hide.js";
export { listRequests, REQUEST_COLUMNS, type RequestRow } from "./node/export/request-rows.js";
