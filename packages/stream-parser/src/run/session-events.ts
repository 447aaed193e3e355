import type { RequestRecord, RunEvent, Statement } from "@fanmeter/events";
import { type Fact, type Link, MAIN } from "../facts/fact.js";
import { standInId } from "../facts/stand-in.js";
import type { LinkedSession } from "../link/link-sessions.js";
import type { LinkedAgent } from "../link/session-agents.js";
import { RunBuilder, type RunHeader } from "./run-builder.js";

/** The events of one session, from the facts that each of its files tells. Its requests are exactly the ledger's. */
export function sessionEvents(
	linked: LinkedSession,
	files: Fact[][],
	records: Map<string, RequestRecord>,
	statements: Statement[],
): RunEvent[] {
	const { session, agents } = linked;
	const links = new Map(Array.from(agents, ([key, agent]) => [key, linkOf(agent)]));
	const isCopy = (fact: Fact): boolean =>
		fact.kind === "reply" && records.get(fact.record.request_id)?.session_id !== session.id;
	const facts = inOrder(
		files.map((facts) => facts.slice(facts.findLastIndex((fact) => fact.place.thread === MAIN && isCopy(fact)) + 1)),
	);

	const own = facts.flatMap((fact): Fact[] => {
		const place = { ...fact.place, thread: agents.get(fact.place.thread)?.id ?? fact.place.thread };
		if (fact.kind === "reply" || fact.kind === "last-request") {
			const record = records.get(fact.kind === "reply" ? fact.record.request_id : standInId(fact.link));
			if (record?.session_id !== session.id) return [];
			if (fact.kind === "reply") return record.agent_id === place.thread ? [{ ...fact, place, record }] : [];
			return [{ kind: "reply", place: { ...place, thread: record.agent_id }, record, blocks: [], stopReason: null }];
		}
		if (fact.kind !== "link" && fact.kind !== "agent-end") return [{ ...fact, place }];
		const link = links.get(fact.link.agentId ?? "") ?? links.get(fact.link.callId ?? "");
		return link ? [{ ...fact, place, link: { ...link, goal: fact.link.goal } }] : [];
	});

	const builder = new RunBuilder(
		headerOf(linked, files.flat(), own),
		own.find(({ place }) => place.time !== null)?.place.time ?? null,
		links,
	);
	for (const fact of own) builder.add(fact);
	const [only, ...more] = statements.filter(({ kind }) => kind === "run");
	const requests = [...new Set(agents.values())].reduce((sum, agent) => sum + agent.records.length, 0);
	const whole = only && more.length === 0 && only.covers.length === requests;
	builder.end(whole ? { stated: only.totals, stated_main: only.main ?? undefined } : {});
	return builder.take();
}

function linkOf({ id, callId, agent_type, parent }: LinkedAgent): Link {
	return { agentId: id, callId, agentType: agent_type, parentAgentId: parent?.id };
}

/** Merges by time, but never reorders one file. Streams with no clock go last, and add only what is still unknown. */
function inOrder(files: Fact[][]): Fact[] {
	const keyed = files.flatMap((facts) => {
		let at = facts.find(({ place }) => place.time !== null)?.place.time ?? Number.MAX_SAFE_INTEGER;
		return facts.map((fact) => {
			at = Math.max(at, fact.place.time ?? at);
			return { at, fact };
		});
	});
	return keyed.sort((a, b) => a.at - b.at).map(({ fact }) => fact);
}

function headerOf({ session, agents }: LinkedSession, all: Fact[], own: Fact[]): RunHeader {
	const told = all.filter((fact) => fact.kind === "session");
	const prompts = own.filter((fact) => fact.kind === "prompt");
	return {
		session: session.id,
		project: session.project,
		simulated: session.simulated,
		version: told.find(({ version }) => version !== null)?.version ?? null,
		model: agents.get(MAIN)?.records[0]?.model ?? told.find(({ model }) => model !== null)?.model ?? null,
		prompt: prompts.find(({ place }) => place.thread === MAIN)?.text ?? null,
	};
}
