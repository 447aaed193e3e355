import { groupBy, promptTokens, type RequestRecord } from "@fanmeter/events";
import type { ThreadDigest } from "../digest/digest.js";
import type { LinkedSession, Member } from "./linked.js";
import { absorb, createStandIn, nameStandIn, repair, samePrompt } from "./requests.js";

type Records = Map<string, RequestRecord>;

/** Gives each request to the agent that made it. Forks copy their original's rows, and subagents their parent's. */
export function assignRecords(sessions: LinkedSession[]): Records {
	const records: Records = new Map();
	for (const member of sessions.flatMap(({ members }) => members).sort((a, b) => a.depth - b.depth)) {
		for (const thread of member.threads) addThread(member, thread, records);
		if (member.threads.length > 1) member.agent.records.sort(earlierFirst);
	}
	applyLastRequests(sessions, records);
	return records;
}

function earlierFirst(a: RequestRecord, b: RequestRecord): number {
	return a.time !== null && b.time !== null ? a.time - b.time : 0;
}

/** The thread's records become the ledger's, so a digest can be linked only once. */
function addThread(member: Member, thread: ThreadDigest, records: Records): void {
	const { agent, session } = member;
	const sharedIds = new Set(thread.sharedIds);
	thread.records.forEach((record) => {
		record.session_id = session.id;
		record.agent_id = agent.id;
		let known = records.get(record.request_id);
		if (known && (sharedIds.has(record.request_id) || differInPrompt(known, record))) {
			record = { ...record, request_id: tellApart(member, record, known) };
			known = records.get(record.request_id);
		}
		if (known) absorb(known, record);
		else {
			records.set(record.request_id, record);
			agent.records.push(record);
		}
	});
}

/** A copy repeats its original's counts, or has none. */
function differInPrompt({ usage: a }: RequestRecord, { usage: b }: RequestRecord): boolean {
	return !samePrompt(a, b) && promptTokens(a) > 0 && promptTokens(b) > 0;
}

/** Under an id that a relay reuses, another agent's request is the same one only if its time is too. */
function tellApart(member: Member, record: RequestRecord, known: RequestRecord): string {
	const { request_id: id, session_id, agent_id, time } = record;
	member.renamed ??= new Map();
	if (!member.renamed.has(id)) {
		const isOwn = known.session_id === session_id && known.agent_id === agent_id;
		const isCopy = time !== null && known.time === time;
		member.renamed.set(id, isOwn || isCopy ? id : `${id}@${time ?? `${session_id}/${agent_id}`}`);
	}
	return member.renamed.get(id) as string;
}

/** A fork holds the results of spawns whose agents lie in its original, so an agent is looked for in every session. */
function applyLastRequests(sessions: LinkedSession[], records: Records): void {
	const sightings = sessions.flatMap(({ parts, byName }) =>
		parts.flatMap(({ digest }) => digest.results).map((result) => ({ result, member: byName.get(result.callId) })),
	);
	const telling = sightings.filter(({ result, member }) => member && result.lastRequest);
	if (telling.length === 0) return;
	const members = sessions.flatMap((linked) => linked.members);
	const byCall = groupBy(members, ({ callId }) => callId);
	// Where the original's own transcript is gone, only the agent's id leads to its file.
	const orphans = groupBy(byCall.get(null) ?? [], ({ agent }) => agent.id);
	for (const [callId, group] of groupBy(telling, ({ result }) => result.callId)) {
		const { result, member } = group[0] as (typeof group)[number];
		const last = result.lastRequest;
		if (!member || !last || promptTokens(last.usage) === 0 || records.has(nameStandIn(callId))) continue;
		const alike = [
			...(orphans.get(member.agent.id) ?? []),
			...(byCall.get(callId) ?? []),
			...group.map((one) => one.member),
		];
		const shown = alike
			.map((one) => one?.agent.records.findLast(({ usage }) => samePrompt(usage, last.usage)))
			.findLast(Boolean);
		if (shown) {
			absorb(shown, repair(shown, last));
			continue;
		}
		const { agent, session, parent } = byCall.get(callId)?.find(({ agent }) => agent.records.length > 0) ?? member;
		// Older results name no model. An agent with no request in sight most likely inherited its parent's.
		const model = agent.records.at(-1)?.model ?? last.model ?? parent?.agent.records.at(-1)?.model ?? null;
		const where = { time: result.time, session_id: session.id, agent_id: agent.id, model };
		const record = createStandIn(callId, last, where);
		records.set(record.request_id, record);
		agent.records.push(record);
	}
}
