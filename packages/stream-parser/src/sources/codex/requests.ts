import { addUsage, NO_USAGE, type Usage } from "@fanmeter/events";
import { type Fact, MAIN } from "../facts.js";
import { asRow, asText, isRow, type Row, readCount, readTime } from "../json.js";
import { countTokens, createRecord, describeAgent, hasTokens } from "../records.js";
import type { Output } from "../source.js";
import { locate, type Reply, type Thread } from "./thread.js";
import { isSameUsage, readUsage, subtractUsage } from "./usage.js";

/** A `token_count`. It is a request only if it moves the running total: others repeat the last, or mark a compaction. */
export function readTokenCount(row: Row, payload: Row, thread: Thread, out: Output): void {
	const { info } = payload;
	if (thread.copy === null) readQuotas(row, asRow(payload.rate_limits), thread, out);
	if (!isRow(info) || thread.review === "running") return;
	readWindow(info, thread);
	const { last_token_usage: last, total_token_usage: running } = info;
	const before = thread.total;
	const total = isRow(running) ? readUsage(running) : addUsage(before ?? NO_USAGE, readUsage(asRow(last)));
	// News of one limit comes with the count that was last sent with it, which another limit's may have overtaken.
	const limit = asText(asRow(payload.rate_limits).limit_id);
	const beforeOfLimit = thread.totalByLimit.get(limit);
	thread.totalByLimit.set(limit, total);
	if ((before && isSameUsage(before, total)) || (beforeOfLimit && isSameUsage(beforeOfLimit, total))) return;
	// A fork that copied no count starts from nothing, so its first total is its first request.
	const startsAfresh =
		before === null && thread.follows === "fork" && isRow(last) && isSameUsage(readUsage(last), total);
	const isCarriedOver = before === null && thread.follows !== null && !startsAfresh;
	const hasRestarted = before !== null && countTokens(total) < countTokens(before);
	const growth = isCarriedOver ? NO_USAGE : subtractUsage(total, hasRestarted ? NO_USAGE : (before ?? NO_USAGE));
	const usage = isRow(last) ? readUsage(last) : growth;
	thread.total = total;
	if (hasRestarted) thread.restarts++;
	if (thread.copy !== null || thread.imported || pairUp(thread, "count", usage)) return;
	const isShort = !hasRestarted && !thread.hasRecords && countTokens(growth) > countTokens(usage);
	if (isShort) out.add(describeAgent(locate(row, thread), { incomplete: true }));
	if (!hasTokens(usage) || (isCarriedOver && thread.reply === null)) return;
	addRequest(`${thread.id}:${thread.restarts}:${countTokens(total)}`, usage, asRow(last), row, thread, out);
}

/** A `token_usage_record`. It alone shows a compaction on OpenAI's servers, which the running total leaves out. */
export function readUsageRecord(row: Row, payload: Row, thread: Thread, out: Output): void {
	const id = asText(payload.response_id);
	const usage = readUsage(asRow(payload.usage));
	if (id === null || !hasTokens(usage) || (payload.thread_id ?? thread.id) !== thread.id) return;
	thread.hasRecords = true;
	if (!pairUp(thread, "record", usage)) addRequest(id, usage, asRow(payload.usage), row, thread, out);
}

export function readWindow({ model_context_window: window }: Row, thread: Thread): void {
	if (Number.isSafeInteger(window) && (window as number) > 0) thread.window = window as number;
}

function readQuotas(row: Row, { primary, secondary }: Row, thread: Thread, out: Output): void {
	for (const limit of [asRow(primary), asRow(secondary)]) {
		const { window_minutes, used_percent } = limit;
		if (typeof window_minutes !== "number" || typeof used_percent !== "number") continue;
		if (thread.quotas.get(window_minutes) === used_percent) continue;
		thread.quotas.set(window_minutes, used_percent);
		const [place, seconds] = [locate(row, thread), limit.resets_at];
		const resets_at = typeof seconds === "number" ? seconds * 1000 : null;
		out.add({ kind: "quota", place, quota: { time: place.time, window_minutes, used_percent, resets_at } });
	}
}

/** Whether the other kind of row has already told of this request. */
function pairUp(thread: Thread, row: "count" | "record", usage: Usage): boolean {
	const { unpaired } = thread;
	const isTwin = unpaired !== null && unpaired.row !== row && isSameUsage(unpaired.usage, usage);
	thread.unpaired = isTwin ? null : { row, usage };
	return isTwin;
}

function addRequest(id: string, usage: Usage, counts: Row, row: Row, thread: Thread, out: Output): void {
	const { reply } = thread;
	// Some releases write the usage only after the reply's calls have run.
	const time = reply?.time ?? readTime(row);
	const record = createRecord(id, time, thread.model ?? thread.chosenModel, usage);
	record.speed = thread.speed;
	if (reply?.hasCalls === false) record.ended_at = readTime(row) ?? undefined;
	record.text_bytes = reply?.textBytes ?? 0;
	record.thinking_tokens = readCount(counts, "reasoning_output_tokens");
	if (thread.effort !== null) record.effort = thread.effort;
	if (thread.window !== null) record.context_window = thread.window;
	if (thread.compacted) record.after_compaction = true;
	if (reply?.webSearches) record.web_searches = reply.webSearches;
	out.add({
		kind: "request",
		place: { session: thread.id, thread: MAIN, time },
		record,
		final: reply?.hasCalls === false,
	});
	for (const fact of reply?.facts ?? []) out.add(nameRequest(fact, id));
	thread.bareRequest = reply === null ? id : null;
	thread.reply = null;
	thread.compacted = false;
}

/** Tells of a reply that no usage has followed. Early releases wrote the usage first, and otherwise it is lost. */
export function releaseReply(reply: Reply, thread: Readonly<Thread>, out: Output): void {
	const id = thread.bareRequest ?? `${thread.id}:unbilled:${reply.time}`;
	for (const fact of reply.facts) out.add(nameRequest(fact, id));
	if (thread.bareRequest === null) out.add(describeAgent(locate({}, thread), { incomplete: true }));
}

/** Nothing after this row belongs to an earlier request. */
export function closeReply(thread: Thread, out: Output): void {
	if (thread.reply !== null) releaseReply(thread.reply, thread, out);
	thread.reply = null;
	thread.bareRequest = null;
}

/** Keeps a fact behind the reply that it follows. */
export function addInOrder(fact: Fact, thread: Thread, out: Output): void {
	if (thread.reply === null) out.add(fact);
	else thread.reply.facts.push(fact);
}

function nameRequest(fact: Fact, requestId: string): Fact {
	if (fact.kind === "call") return { ...fact, call: { ...fact.call, requestId } };
	return fact.kind === "text" ? { ...fact, requestId } : fact;
}
