export type {
	Accepted,
	ApiError,
	Conversation,
	ConversationDetail,
	ConversationPage,
	Me,
	Run,
} from "../../../src/api.js";
