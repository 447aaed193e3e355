export {
	type ChatMessage,
	type ContentPart,
	type EventOf,
	type FinalStatus,
	type RequestRecord,
	type RunEvent,
	runEventSchema,
	type StatedTotal,
	type ToolKind,
	type Usage,
	usageSchema,
} from "../schema.js";
