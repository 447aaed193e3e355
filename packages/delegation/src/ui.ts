export type { AgentPart, ApprovalPart, RunDataParts, RunMetadata } from "./ui/chunks.js";
export { toUIMessageStream, type UIStreamOptions } from "./ui/stream.js";
