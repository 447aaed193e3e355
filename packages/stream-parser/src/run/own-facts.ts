import type { RequestRecord } from "@fanmeter/events";
import type { SessionFacts } from "../digest/file-digester.js";
import { findRequestId, type LinkedSession, nameInTree } from "../link/linked.js";
import { nameStandIn } from "../link/requests.js";
import { type Fact, MAIN } from "../sources/facts.js";

type Records = ReadonlyMap<string, RequestRecord>;

/** The facts of a session's files as one list, under the ledger's names, and without what was copied from others. */
export function listOwnFacts(linked: LinkedSession, files: SessionFacts[], records: Records): Fact[] {
	const lists = files.map(({ digest, facts }) => {
		const part = { own: digest.id === linked.session.id ? MAIN : digest.id };
		const named = facts.map((fact) => rename(fact, part, linked)).filter((fact) => fact !== null);
		return dropCopies(named, linked, records);
	});
	return mergeByTime(lists);
}

/** Leaves out a fact about an agent that the ledger does not have. */
function rename(fact: Fact, part: { own: string }, { byName }: LinkedSession): Fact | null {
	const member = byName.get(nameInTree(part, fact.place.thread));
	const isNamed = member?.agent.id === fact.place.thread && !member.renamed;
	if (isNamed && fact.kind !== "agent" && fact.kind !== "end") return fact;
	const place = { ...fact.place, thread: member?.agent.id ?? MAIN };
	if (fact.kind === "agent" || fact.kind === "end") {
		const { agentId, callId } = fact.kind === "agent" ? fact.link : fact;
		const subject = byName.get(nameInTree(part, agentId) ?? "") ?? byName.get(callId ?? "");
		if (!subject) return null;
		const names = { agentId: subject.agent.id, callId: subject.callId };
		return fact.kind === "agent" ? { ...fact, place, link: { ...fact.link, ...names } } : { ...fact, place, ...names };
	}
	if (!member) return null;
	if (fact.kind === "text") return { ...fact, place, requestId: findRequestId(member, fact.requestId) };
	if (fact.kind === "call") {
		return { ...fact, place, call: { ...fact.call, requestId: findRequestId(member, fact.call.requestId) } };
	}
	if (fact.kind !== "request") return { ...fact, place };
	return { ...fact, place, record: { ...fact.record, request_id: findRequestId(member, fact.record.request_id) } };
}

/** A fork begins with its original's rows, and a subagent may begin with its parent's. */
function dropCopies(facts: Fact[], { session }: LinkedSession, records: Records): Fact[] {
	const isOthers = (record: RequestRecord | undefined, thread: string): boolean =>
		record !== undefined && (record.session_id !== session.id || record.agent_id !== thread);
	const lastCopy = facts.findLastIndex((fact) => {
		const record = fact.kind === "request" && fact.place.thread === MAIN && records.get(fact.record.request_id);
		return record && record.session_id !== session.id;
	});
	return facts.filter((fact, index) => {
		const { thread } = fact.place;
		if (fact.kind === "call") return !isOthers(records.get(fact.call.requestId), thread);
		if (fact.kind === "text") return !isOthers(records.get(fact.requestId), thread);
		if (fact.kind === "request") {
			const record = records.get(fact.record.request_id);
			return record !== undefined && !isOthers(record, thread);
		}
		if (index > lastCopy) return true;
		return fact.kind === "result" && records.get(nameStandIn(fact.callId))?.session_id === session.id;
	});
}

/** It never reorders one file. Streams with no clock go last, and add only what is still unknown. */
function mergeByTime(files: Fact[][]): Fact[] {
	if (files.length === 1) return files[0] as Fact[];
	const keyed: { at: number; fact: Fact }[] = [];
	for (const facts of files) {
		let at =
			facts.find(({ kind, place }) => kind !== "session" && place.time !== null)?.place.time ?? Number.MAX_SAFE_INTEGER;
		for (const fact of facts) {
			if (fact.kind !== "session") at = Math.max(at, fact.place.time ?? at);
			keyed.push({ at, fact });
		}
	}
	return keyed.sort((a, b) => a.at - b.at).map(({ fact }) => fact);
}
