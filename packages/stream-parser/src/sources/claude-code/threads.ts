import { promptTokens, type RequestRecord, type Usage } from "@fanmeter/events";

/** What the rows so far say of a thread's next request. */
export interface ThreadState {
	/** Its latest reply, of which more lines may follow. */
	reply: Reply | null;
	/** For its next request. */
	marks: Marks;
	/** The hash of the system prompt and tools that it last sent. */
	shape: string | null;
	prompted: boolean;
	/** Set once it has shown two requests under one id. */
	reusesIds: boolean;
	repeats: number;
}

export interface Reply {
	messageId: string;
	id: string;
	prompt: number;
	output: number;
	stopped: boolean;
	marks: Marks;
	/** Of its lines so far. */
	textBytes: number;
	thinkingBytes: number;
}

type Marks = Pick<RequestRecord, "after_compaction" | "preamble_bytes" | "sent_at" | "effort"> | null;

export type Threads = Map<string, ThreadState>;

/** An id of random characters is at least this long. */
const UNIQUE_LENGTH = 16;

export function findThread(threads: Threads, key: string): ThreadState {
	let thread = threads.get(key);
	if (!thread) {
		thread = { reply: null, marks: null, shape: null, prompted: false, reusesIds: false, repeats: 0 };
		threads.set(key, thread);
	}
	return thread;
}

/**
 * Gives a reply's line the id and the marks of its request. Some relays give every reply one id, or draw it from a few
 * hundred. Their requests are told apart by their prompt counts, which every line and every copy of a reply repeats.
 */
export function identify(thread: ThreadState, record: RequestRecord, stopped: boolean): Reply {
	const { request_id: messageId, usage } = record;
	const [last, prompt] = [thread.reply, promptTokens(usage)];
	const again = last?.messageId === messageId;
	const relayed = thread.reusesIds || (messageId.length < UNIQUE_LENGTH && !messageId.startsWith("msg_"));
	const otherPrompt = again && prompt !== last.prompt && (relayed || (last.stopped && prompt > 0 && last.prompt > 0));
	// A relay that counts no prompt leaves only this: a reply that had stopped cannot have written another amount.
	const otherOutput = again && relayed && prompt === 0 && last.stopped && usage.output_tokens !== last.output;
	if (again && !otherPrompt && !otherOutput) {
		record.request_id = last.id;
		last.prompt = prompt;
		last.output = usage.output_tokens;
		last.stopped ||= stopped;
	} else {
		thread.reusesIds ||= again && !relayed;
		thread.repeats = again && !otherPrompt ? thread.repeats + 1 : 0;
		if (relayed || again) record.request_id = nameByCounts(messageId, usage, thread.repeats);
		const [{ marks }, id, output] = [thread, record.request_id, usage.output_tokens];
		thread.reply = { messageId, id, prompt, output, stopped, marks, textBytes: 0, thinkingBytes: 0 };
		thread.marks = null;
	}
	const reply = thread.reply as Reply;
	if (reply.marks) Object.assign(record, reply.marks);
	return reply;
}

function nameByCounts(messageId: string, usage: Usage, repeats: number): string {
	const written = usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
	return `${messageId}:${usage.input_tokens}:${written}:${usage.cache_read_tokens}${repeats ? `#${repeats}` : ""}`;
}

export function markCompaction(thread: ThreadState): void {
	thread.marks = { ...thread.marks, after_compaction: true };
}
