import { caption, type RequestRecord, type RunEvent, type Session } from "@fanmeter/events";
import type { SessionFacts } from "../digest/file-digester.js";
import type { LinkedSession, Member } from "../link/linked.js";
import { type Call, type Fact, MAIN } from "../sources/facts.js";
import type { KnownAgent } from "./agents.js";
import { listOwnFacts } from "./own-facts.js";
import { type RunBill, RunBuilder, type RunHeader } from "./run-builder.js";

/** The events of one session, from the facts that each of its files tells. Its requests are exactly the ledger's. */
export function buildEvents(
	linked: LinkedSession,
	files: SessionFacts[],
	records: ReadonlyMap<string, RequestRecord>,
): RunEvent[] {
	const facts = listOwnFacts(linked, files, records);
	const { calls, goals } = lookAhead(facts);
	const known = new Map<string, KnownAgent>();
	for (const [name, member] of linked.byName) {
		const goal = calls.get(member.callId ?? "")?.spawn?.goal ?? goals.get(member.agent.id);
		known.set(name, { ...describeMember(member), goal });
	}
	const startedAt = facts.find(({ kind, place }) => kind !== "session" && place.time !== null)?.place.time ?? null;
	const builder = new RunBuilder(describeRun(linked, files, facts), startedAt, known);
	for (const fact of facts) {
		if (fact.kind === "agent") builder.add({ ...fact, link: known.get(fact.link.agentId ?? "") ?? fact.link });
		else if (fact.kind === "call") builder.add({ ...fact, call: calls.get(fact.call.id) ?? fact.call });
		else if (fact.kind !== "session") builder.add(fact);
	}
	// The bill stays whole even if a file has changed since it was scanned.
	for (const { agent } of linked.members) {
		const place = { session: linked.session.id, thread: agent.id, time: agent.started_at ?? null };
		builder.add({ kind: "agent", place, link: known.get(agent.id) as KnownAgent });
		for (const record of agent.records) {
			if (!builder.hasRequest(record.request_id)) builder.add({ kind: "request", place, record });
		}
		for (const arrival of agent.arrivals) builder.addArrival(agent.id, arrival);
	}
	builder.end(stateBill(linked.session));
	return builder.take();
}

/** A call's last telling may be the first to know that it spawns, and an agent may be heard of before its goal is. */
function lookAhead(facts: Fact[]): { calls: Map<string, Call>; goals: Map<string | null, string> } {
	const [calls, goals] = [new Map<string, Call>(), new Map<string | null, string>()];
	for (const fact of facts) {
		if (fact.kind === "call" && (fact.call.spawn || !calls.has(fact.call.id))) calls.set(fact.call.id, fact.call);
		if (fact.kind === "prompt" && !goals.has(fact.place.thread)) goals.set(fact.place.thread, fact.text);
		if (fact.kind === "agent" && fact.link.goal) goals.set(fact.link.agentId, fact.link.goal);
	}
	return { calls, goals };
}

function describeMember({ agent, callId, description }: Member): KnownAgent {
	const { id, agent_type, parent_id, thread, forked, background, incomplete, status } = agent;
	return {
		agentId: id,
		callId,
		agentType: agent_type,
		parentAgentId: parent_id,
		description,
		upkeep: thread === "upkeep",
		forked,
		background,
		incomplete,
		status: status === undefined || status === "running" ? "unknown" : status,
	};
}

function describeRun({ session, members }: LinkedSession, files: SessionFacts[], own: Fact[]): RunHeader {
	const told = files.flatMap(({ facts }) => facts.filter((fact) => fact.kind === "session"));
	const prompts = own.filter((fact) => fact.kind === "prompt").filter(({ place }) => place.thread === MAIN);
	const prompt = (prompts.find(({ title }) => title !== null) ?? prompts[0])?.text ?? null;
	return {
		source: session.source ?? "unknown",
		session: session.id,
		project: session.project,
		repository: session.repository,
		title: session.title === caption(prompt ?? "") ? undefined : session.title,
		simulated: session.simulated,
		version: told.find(({ version }) => version)?.version ?? null,
		model: members[0]?.agent.records[0]?.model ?? told.find(({ model }) => model)?.model ?? null,
		prompt,
	};
}

function stateBill({ statements, quotas }: Session): RunBill {
	return { ...(statements.length > 0 && { statements }), ...(quotas && { quotas }) };
}
