import type { RequestRecord, SessionText } from "@fanmeter/events";
import type { SessionFacts } from "../digest/file-digester.js";
import type { LinkedSession } from "../link/linked.js";
import { type Fact, type FactOf, MAIN } from "../sources/facts.js";
import { listOwnFacts } from "./own-facts.js";
import { addParts, joinTexts } from "./replies.js";

/** The words in some of a session's files, under the ids that its Session has. */
export function collectText(
	linked: LinkedSession,
	files: SessionFacts[],
	records: ReadonlyMap<string, RequestRecord>,
): SessionText {
	const collector = new TextCollector(linked);
	for (const fact of listOwnFacts(linked, files, records)) collector.add(fact);
	const { text } = collector;
	for (const { facts } of files) text.version ??= facts.find(isVersioned)?.version ?? undefined;
	return text;
}

const isVersioned = (fact: Fact): fact is FactOf<"session"> => fact.kind === "session" && !!fact.version;

type AgentText = NonNullable<ReturnType<SessionText["agents"]["get"]>>;

class TextCollector {
	readonly text: SessionText = { agents: new Map(), replies: new Map(), calls: new Map() };
	readonly #linked: LinkedSession;
	/** Whether the main thread's goal is the user's own words, which the client's may come before. */
	#isTyped = false;

	constructor(linked: LinkedSession) {
		this.#linked = linked;
		for (const { agent, description } of linked.members)
			this.text.agents.set(agent.id, description ? { description } : {});
	}

	add(fact: Fact): void {
		const { thread } = fact.place;
		if (fact.kind === "prompt") this.#addPrompt(fact);
		else if (fact.kind === "agent") this.#findAgent(fact.link.agentId).goal ??= fact.link.goal ?? undefined;
		else if (fact.kind === "request") this.#addReply(thread, fact.record.request_id, fact.content, fact.stopReason);
		else if (fact.kind === "text" && !fact.partial && fact.text)
			this.#addReply(thread, fact.requestId, [{ type: "text", text: fact.text }]);
		else if (fact.kind === "call") this.#addCall(fact);
		else if (fact.kind === "result") this.#addResult(fact);
		else if (fact.kind === "end") this.#addEnding(fact);
	}

	#addPrompt({ place, text, title }: FactOf<"prompt">): void {
		const agent = this.#findAgent(place.thread);
		agent.goal ??= text;
		if (place.thread !== MAIN || this.#isTyped || title === null) return;
		agent.goal = text;
		this.#isTyped = true;
	}

	#addReply(thread: string, id: string, parts: FactOf<"request">["content"] = [], stopReason?: string | null): void {
		const reply = this.text.replies.get(id) ?? { content: [] };
		this.text.replies.set(id, reply);
		reply.content = addParts(reply.content, parts);
		if (stopReason) reply.stop_reason = stopReason;
		if (parts.some(({ type }) => type === "text")) this.#findAgent(thread).summary = joinTexts(reply.content);
	}

	#addCall({ call: { id, input, command, spawn } }: FactOf<"call">): void {
		const known = this.text.calls.get(id);
		this.text.calls.set(id, { input: known?.input ?? input, command, output: known?.output });
		if (spawn?.goal) this.#findAgent(id).goal = spawn.goal;
	}

	#addResult({ callId, output = "", inBackground }: FactOf<"result">): void {
		const call = this.text.calls.get(callId) ?? {};
		this.text.calls.set(callId, call);
		if (call.output !== undefined) return;
		call.output = output;
		if (output && !inBackground) this.#findAgent(callId).summary ??= output;
	}

	#addEnding({ agentId, summary, error }: FactOf<"end">): void {
		const agent = this.#findAgent(agentId);
		agent.summary = summary || (agentId === MAIN ? null : error) || agent.summary;
		if (agentId === MAIN) this.text.error = error ?? undefined;
	}

	/** By its id, or its spawning call's. */
	#findAgent(name: string | null): AgentText {
		return this.text.agents.get(this.#linked.byName.get(name ?? "")?.agent.id ?? "") ?? {};
	}
}
