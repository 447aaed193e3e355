import type {
	Arrival,
	ContentPart,
	FinalStatus,
	Quota,
	RequestRecord,
	StatedTotal,
	ToolKind,
	Usage,
} from "@fanmeter/events";

/** The key and the agent id of a session's main thread. */
export const MAIN = "main";
/** The type of an agent that nothing describes. */
export const UNKNOWN_TYPE = "unknown";

/** Where and when a fact holds. */
export interface Place {
	/** Null means the session of the file's last request, or else one named after the file. */
	session: string | null;
	/** `MAIN`, or a subagent's id or its spawning call's, whichever the row gives. */
	thread: string;
	time: number | null;
}

/** What a client's files say, in the same terms for every client. A fact that is told twice counts once. */
export type Fact = { place: Place } & (
	| ({ kind: "session" } & SessionDetails)
	| { kind: "agent"; link: Link }
	| ({ kind: "prompt" } & Prompt)
	| { kind: "arrival"; arrival: Omit<Arrival, "request_id" | "time"> }
	| { kind: "quota"; quota: Quota }
	| ({ kind: "request" } & Request)
	| ({ kind: "text" } & ReplyText)
	| { kind: "call"; call: Call }
	| ({ kind: "result" } & CallResult)
	| ({ kind: "end" } & Ending)
	| { kind: "total"; total: Total }
);

export type FactOf<Kind extends Fact["kind"]> = Extract<Fact, { kind: Kind }>;

/** The first value told of each field stands, but for the title, where the last does. */
interface SessionDetails {
	project?: string | null;
	version?: string | null;
	model?: string | null;
	title?: string | null;
	/** The user chose the title, so one that the client makes up later does not replace it. */
	named?: boolean;
	/** This session is a subagent of that one. It joins the root's tree, as an agent whose id is the session's. */
	parent?: string | null;
	/** The file begins with rows that were copied from another session. With no time, it only may. */
	copied?: boolean;
}

/** What is known of an agent. Each file may tell a different part, under either of its two names. */
export interface Link {
	agentId: string | null;
	callId: string | null;
	parentAgentId?: string | null;
	agentType?: string | null;
	description?: string | null;
	goal?: string | null;
	/** Ties it to the spawn of the same name, where no id does. */
	name?: string | null;
	/** The client started it by itself. This gives way if a call turns out to have spawned it. */
	upkeep?: boolean;
	forked?: boolean;
	background?: boolean;
	/** It made requests whose usage the client did not store. */
	incomplete?: boolean;
	/** Its own file names the tier of its requests. Otherwise they have the one that its spawn asked for. */
	statesSpeed?: boolean;
	/** Its file may begin with a copy of the main thread. Only what follows its last prompt is its own. */
	followsCopy?: boolean;
}

interface Prompt {
	text: string;
	/** What to know the session by, where that is not the text. Null for words that are the client's and not the user's. */
	title?: string | null;
	/** How it entered the context, where that is not as a prompt of its text's size. */
	arrival?: Omit<Arrival, "request_id" | "time">;
}

/** One of a reply's texts, told after its request. Only events need it. */
interface ReplyText {
	requestId: string;
	text: string;
	/** A piece of a text that is still being written. */
	partial?: boolean;
}

/** Told again under one id, in any file, a request keeps its first owner and time, and its largest output. */
interface Request {
	/** Its `session_id` and `agent_id` are set from the place. */
	record: RequestRecord;
	/** The parts of the reply that this row adds. Only events need them. */
	content?: ContentPart[];
	stopReason?: string | null;
	/** The reply ends the agent's turn. */
	final?: boolean;
	/** Other agents' requests may bear this id too, so only one of the same time is a copy. */
	sharedId?: boolean;
	/** It was billed beside the reply that follows, and is no step of the conversation. */
	aside?: boolean;
}

export interface Call extends CallMeaning {
	id: string;
	/** The request whose reply made it. The client need not have stored that request's usage. */
	requestId: string;
	name: string;
	/** Only events need it. */
	input?: unknown;
	/** By default, the size of `input`. */
	inputBytes?: number;
}

export interface CallMeaning {
	kind: ToolKind;
	paths?: string[];
	command?: string;
	skill?: string;
	/** Given for every call that may start an agent. One of kind `spawn` that succeeds has started one. */
	spawn?: Pick<Link, "agentType" | "description" | "goal" | "name" | "forked" | "background"> & {
		speed?: RequestRecord["speed"];
	};
}

export interface CallResult {
	callId: string;
	/** Only events need it. */
	output?: string;
	/** By default, the size of `output`. */
	bytes?: number;
	isError: boolean;
	/** A spawn returned while its agent still ran. Otherwise its result is the agent's end. */
	inBackground?: boolean;
	/** What a spawn's result says of its agent's last request. It repairs that request, or stands in for it. */
	lastRequest?: LastRequest;
}

export type LastRequest = Pick<RequestRecord, "usage" | "speed" | "inference_geo"> & { model: string | null };

/** An agent's end, or with the id of the place's own thread the end of a turn. A later request takes it back. */
export interface Ending extends Pick<Link, "agentId" | "callId"> {
	status: FinalStatus;
	summary?: string;
	error?: string | null;
}

/** What the client says that it was billed. */
export type Total = { totals: StatedTotal[] } & (
	| {
			/** For all that this file has shown of the session. It replaces the file's earlier total. */
			scope: "run";
			/** Tells a copy of the file. */
			id: string | null;
			/** The main thread's share. */
			main: Usage | null;
			/** It may also hold what the session was billed before this process resumed it. */
			resumable?: boolean;
	  }
	| {
			/** For the main thread's requests from `since` up to this row, and their subagents'. */
			scope: "checkpoint";
			since: number | null;
	  }
);
