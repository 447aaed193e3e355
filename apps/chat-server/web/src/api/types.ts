export type {
	Accepted,
	Action,
	Answer,
	ApiError,
	Approval,
	Conversation,
	ConversationDetail,
	ConversationPage,
	Me,
	Outcome,
	Run,
} from "../../../src/api.js";
