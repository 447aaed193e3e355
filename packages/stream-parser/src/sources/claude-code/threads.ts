import { promptTokens, type RequestRecord } from "@fanmeter/events";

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
	/** When it first showed each relayed id with each set of counts. */
	firstTimes: Map<string, number | null> | null;
	repeats: number;
}

export interface Reply {
	messageId: string;
	id: string;
	prompt: number;
	output: number;
	/** Of its first line. */
	time: number | null;
	/** Why it stopped, once its counts are final. */
	stop: string | null;
	/** What has come since its last line. */
	followedBy: "prompt" | "result" | null;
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
		thread = { reply: null, marks: null, shape: null, prompted: false, reusesIds: false, firstTimes: null, repeats: 0 };
		threads.set(key, thread);
	}
	return thread;
}

/**
 * Gives a reply's line the id and the marks of its request. Some relays give every reply one id, or draw it from a few
 * hundred. Their requests are named by their prompt counts, which every line and every copy of a reply repeats.
 */
export function identify(thread: ThreadState, record: RequestRecord, stopReason: string | null): Reply {
	const { request_id: messageId, usage, time } = record;
	const last = thread.reply;
	const prompt = promptTokens(usage);
	const output = usage.output_tokens;
	const stop = record.exact ? stopReason : null;
	const again = last?.messageId === messageId;
	const relayed = thread.reusesIds || (messageId.length < UNIQUE_LENGTH && !messageId.startsWith("msg_"));
	if (again && !isAnotherRequest(last, record, stop, relayed)) {
		record.request_id = last.id;
		last.prompt = prompt;
		last.output = output;
		last.stop = stop ?? last.stop;
		last.followedBy = null;
	} else {
		thread.reusesIds ||= again && !relayed;
		if (relayed || again) record.request_id = nameByCounts(record, again, thread);
		thread.reply = {
			messageId,
			id: record.request_id,
			time,
			prompt,
			output,
			stop,
			followedBy: null,
			marks: thread.marks,
			textBytes: 0,
			thinkingBytes: 0,
		};
		thread.marks = null;
	}
	const reply = thread.reply as Reply;
	if (reply.marks) Object.assign(record, reply.marks);
	return reply;
}

/** For a line under the last reply's id. Results may stand between the lines of one reply, but a prompt may not. */
function isAnotherRequest(last: Reply, { usage, time }: RequestRecord, stop: string | null, relayed: boolean): boolean {
	const prompt = promptTokens(usage);
	if (prompt !== last.prompt && (relayed || (last.stop !== null && prompt > 0 && last.prompt > 0))) return true;
	if (last.followedBy === "prompt") return time === null || time !== last.time;
	// A reply that had stopped cannot have written another amount, or have stopped for another reason.
	if (last.stop === null) return false;
	const otherOutput = usage.output_tokens !== last.output;
	if (relayed && prompt === 0 && otherOutput) return true;
	return last.followedBy === "result" && stop !== null && (stop !== last.stop || (relayed && otherOutput));
}

/** A later request with the same counts is told apart by its time, which a copy of it keeps. */
function nameByCounts({ request_id, usage, time }: RequestRecord, again: boolean, thread: ThreadState): string {
	const written = usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
	const name = `${request_id}:${usage.input_tokens}:${written}:${usage.cache_read_tokens}`;
	thread.firstTimes ??= new Map();
	const first = thread.firstTimes.get(name);
	if (first === undefined) thread.firstTimes.set(name, time);
	else if (time !== null && time !== first && time !== thread.reply?.time) return `${name}@${time}`;
	else if (again) return `${name}#${++thread.repeats}`;
	return name;
}

export function markFollowed({ reply }: ThreadState, row: "prompt" | "result"): void {
	if (reply && reply.followedBy !== "prompt") reply.followedBy = row;
}

export function markCompaction(thread: ThreadState): void {
	thread.marks = { ...thread.marks, after_compaction: true };
}
