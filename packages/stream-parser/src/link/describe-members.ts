import { type Arrival, groupBy, isStandIn, type RequestRecord, type ToolCall } from "@fanmeter/events";
import type { ReportedEnd, ThreadDigest } from "../digest/digest.js";
import { findRequestId, type LinkedSession, type Member } from "./linked.js";

type Records = Map<string, RequestRecord>;

/** Fills in what the ledger says of each agent besides its requests. */
export function describeMembers(sessions: LinkedSession[], records: Records): void {
	if (sessions.length > 1) for (const linked of sessions) dropCopies(linked, records);
	markUnseen(sessions.flatMap(({ members }) => members));
	for (const { parts, members, byName } of sessions) {
		const endings = groupBy(
			parts.flatMap(({ digest }) => digest.endings),
			({ agentId, callId }) => byName.get(agentId ?? "") ?? byName.get(callId ?? ""),
		);
		for (const member of members) {
			describeSpawn(member);
			describeCourse(member, endings.get(member) ?? []);
			listContents(member, records);
		}
	}
}

/** A fork repeats its original's spawns, whose agents are not its own. */
function dropCopies(linked: LinkedSession, records: Records): void {
	const parents = new Set(linked.members.map(({ parent }) => parent));
	const isCopy = (member: Member): boolean => {
		const request = member.spawn && records.get(findRequestId(member.parent, member.spawn.requestId));
		const isForeign = request !== undefined && request.session_id !== linked.session.id;
		return isForeign && member.agent.records.length === 0 && !parents.has(member);
	};
	linked.members = linked.members.filter((member) => !isCopy(member));
	for (const [name, member] of linked.byName) if (isCopy(member)) linked.byName.delete(name);
}

/** Marks the subagents that are known only from their spawn: the file is gone, or a stream left them out. */
function markUnseen(members: Member[]): void {
	const seen = new Set<string | null>([null]);
	for (const { threads, callId } of members) if (threads.length > 0) seen.add(callId);
	for (const { agent, callId } of members) {
		if (!seen.has(callId)) agent.incomplete = true;
		seen.add(callId);
	}
}

function describeSpawn(member: Member): void {
	const { agent, parent, spawn, result, threads } = member;
	if (!parent) {
		// The rows that a fork copied have gone to its original.
		if ((agent.records[0]?.time ?? 0) > (member.session.copied_until ?? Infinity)) agent.forked = true;
		return;
	}
	agent.parent_id = parent.agent.id;
	member.description = spawn?.description ?? member.description;
	const description = member.description || spawn?.caption || threads.find(({ caption }) => caption)?.caption;
	if (description) agent.description = description;
	if (spawn?.forked) agent.forked = true;
	if (spawn?.background || result?.inBackground) agent.background = true;
	if (!spawn) return;
	if (spawn.speed !== "standard" && !member.statesSpeed) for (const record of agent.records) record.speed = spawn.speed;
	agent.spawn = {
		tool_call_id: spawn.callId,
		request_id: findRequestId(parent, spawn.requestId),
		called_at: spawn.time,
		returned_at: result?.time ?? null,
	};
}

/** What others heard of its end comes first, then what it said itself, then its call's result. A later request outdates each. */
function describeCourse(member: Member, endings: ReportedEnd[]): void {
	const { agent, spawn, result, threads } = member;
	const lastRequest = agent.records.findLast(({ request_id }) => !isStandIn(request_id))?.time ?? 0;
	const holds = (time: number | null): boolean => time === null || time >= lastRequest;
	const reported = endings.filter(({ time }) => holds(time));
	const ended = threads.findLast((thread) => thread.ended && holds(thread.endedAt));
	const returned = result && !result.inBackground && holds(result.time) ? result : undefined;
	const latest = threads.reduce<ThreadDigest | undefined>(
		(a, b) => ((a?.endedAt ?? -1) >= (b.endedAt ?? 0) ? a : b),
		undefined,
	);

	const byResult = returned && (returned.isError ? "failed" : "completed");
	const replied = latest?.status === "unknown" ? undefined : latest?.status;
	const open = mayBeRunning(member) ? "running" : "unknown";
	agent.status = reported.at(-1)?.status ?? ended?.status ?? byResult ?? replied ?? open;
	const starts = threads.flatMap(({ startedAt }) => startedAt ?? []);
	// A forked agent's first rows are older than its spawn.
	const start = starts.length > 0 ? Math.max(Math.min(...starts), spawn?.time ?? 0) : spawn?.time;
	const end = reported.find(({ time }) => time !== null)?.time ?? returned?.time ?? latest?.endedAt;
	if (typeof start === "number") agent.started_at = start;
	if (typeof end === "number") agent.ended_at = end;
}

/** For an agent whose end nothing shows. A parent that went on without its call's result had lost it, as in a crash. */
function mayBeRunning({ agent, parent, spawn, result }: Member): boolean {
	if (agent.thread !== "subagent") return agent.thread === "main";
	if (agent.background || result || !spawn) return true;
	const last = parent?.agent.records.at(-1);
	const wentOn = last && last.request_id !== agent.spawn?.request_id && (last.time ?? 0) > (spawn.time ?? Infinity);
	return !wentOn;
}

/** An agent's calls and arrivals go with their requests, so those that it copied from another agent are left out. */
function listContents(member: Member, records: Records): void {
	const { agent, session, threads } = member;
	const claim = (item: { request_id: string }): boolean => {
		item.request_id = findRequestId(member, item.request_id);
		const record = records.get(item.request_id);
		return !record || (record.agent_id === agent.id && record.session_id === session.id);
	};
	const calls = new Map<string, ToolCall>();
	for (const thread of threads) {
		thread.calls.forEach((call) => {
			if (claim(call) && !calls.get(call.id)?.result_bytes) calls.set(call.id, call);
		});
		// Several files may show one request, each with what arrived before it.
		const told = new Set(agent.arrivals.map(({ request_id }) => request_id)).add("");
		agent.arrivals = agent.arrivals.concat(thread.arrivals.filter((one) => claim(one) && !told.has(one.request_id)));
	}
	agent.calls = [...calls.values()];
	const isUnsent = ({ kind, request_id }: Arrival): boolean => kind === "summary" && request_id === "";
	if (threads.at(-1)?.arrivals.some(isUnsent)) agent.compacted = true;
	if (threads.length < 2) return;
	const order = new Map(agent.records.map(({ request_id }, index) => [request_id, index]));
	for (const list of [agent.calls, agent.arrivals]) {
		list.sort((a, b) => (order.get(a.request_id) ?? order.size) - (order.get(b.request_id) ?? order.size));
	}
}
