import { crc32 } from "node:zlib";
import { type Arrival, caption, countBytes, isSimulatedId, MAX_COMMAND_LENGTH, type ToolCall } from "@fanmeter/events";
import { absorb } from "../link/requests.js";
import { type Fact, type FactOf, type Link, MAIN, type Place } from "../sources/facts.js";
import { createCall, createThread, type LinkDigest, type SessionDigest, type ThreadDigest } from "./digest.js";

/** Adds to a session's digest the facts that one file tells of it. */
export class SessionDigester {
	readonly digest: SessionDigest;
	/** Every fact, text included. Kept only for events. */
	readonly facts: Fact[] = [];
	readonly #threads = new Map<string, ThreadDigest>();
	/** Those that have no result yet. */
	readonly #openCalls = new Map<string, ToolCall>();
	readonly #links = new Map<string, LinkDigest>();
	readonly #spawns = new Set<string>();

	constructor(digest: SessionDigest) {
		this.digest = digest;
		for (const thread of digest.threads) {
			this.#threads.set(thread.key, thread);
			for (const call of thread.calls) if (call.result_bytes === null) this.#openCalls.set(call.id, call);
		}
		for (const link of digest.links) this.#links.set(nameLink(link), link);
		for (const { callId } of digest.spawns) this.#spawns.add(callId);
	}

	add(fact: Fact): void {
		this.digest.opened ??= fact.place.time;
		if (fact.kind === "request") this.#addRequest(fact);
		else if (fact.kind === "call") this.#addCall(fact);
		else if (fact.kind === "result") this.#addResult(fact);
		else if (fact.kind === "prompt") this.#addPrompt(fact);
		else if (fact.kind === "arrival") this.#addArrival(fact.place, fact.arrival);
		else if (fact.kind === "quota") this.digest.quotas.push(fact.quota);
		else if (fact.kind === "agent") this.#addLink(fact.link);
		else if (fact.kind === "end") this.#addEnding(fact);
		else if (fact.kind === "session") this.#describe(fact);
		else if (fact.kind === "total") this.#addTotal(fact);
	}

	#describe({ place, project, parent, title, named = false, copied = false }: FactOf<"session">): void {
		const { digest } = this;
		digest.project ??= project ?? null;
		digest.parent ??= parent ?? null;
		if (copied) this.#markCopy(place);
		if (!title || (digest.named && !named)) return;
		digest.title = copyCaption(title);
		digest.named = named;
	}

	#addPrompt({ place, text, title = text, arrival }: FactOf<"prompt">): void {
		const thread = this.#advance(place, "unknown");
		thread.goalHash ??= crc32(text);
		if (title !== null) thread.caption ||= copyCaption(title);
		this.#addArrival(place, arrival ?? { kind: "prompt", bytes: countBytes(text) });
	}

	#addArrival(place: Place, { kind, bytes, name, parts }: FactOf<"arrival">["arrival"]): void {
		this.#findThread(place).arrivals.push({ request_id: "", time: place.time, kind, bytes, name, parts });
	}

	#addRequest({ place, record, final, sharedId, aside }: FactOf<"request">): void {
		const { records, sharedIds, arrivals } = this.#advance(place, final ? "completed" : "unknown");
		const last = records.at(-1);
		if (last?.request_id === record.request_id) {
			absorb(last, record);
			return;
		}
		records.push(record);
		if (sharedId) sharedIds.push(record.request_id);
		for (let at = arrivals.length - 1; !aside && at >= 0 && arrivals[at]?.request_id === ""; at--) {
			(arrivals[at] as Arrival).request_id = record.request_id;
		}
		const { digest } = this;
		digest.simulated ||= isSimulatedId(record.request_id);
		if (!digest.stream && place.time !== null && place.time < (digest.opened as number)) this.#markCopy(place);
	}

	#markCopy({ thread, time }: Place): void {
		this.digest.copied = true;
		if (thread === MAIN && time !== null) this.digest.copiedUntil = time;
	}

	#addCall({ place, call }: FactOf<"call">): void {
		const { id, kind, requestId, spawn } = call;
		const thread = this.#findThread(place);
		const open = this.#openCalls.get(id);
		// A call's last telling may be the first to know that it spawns.
		if (open && spawn) open.kind = kind;
		if (!open) {
			const kept = createCall(id, requestId, call.name, kind, call.inputBytes ?? countBytes(call.input));
			kept.called_at = place.time;
			kept.paths = call.paths?.length ? call.paths : undefined;
			kept.command = call.command?.slice(0, MAX_COMMAND_LENGTH);
			kept.skill = call.skill;
			thread.calls.push(kept);
			this.#openCalls.set(id, kept);
		}
		if (!spawn || this.#spawns.has(id)) return;
		this.#spawns.add(id);
		const { description, goal } = spawn;
		this.digest.spawns.push({
			callId: id,
			requestId,
			caller: place.thread,
			time: place.time,
			certain: kind === "spawn",
			agentType: spawn.agentType ?? call.name,
			description: description ? copyCaption(description) : null,
			caption: goal && !description ? copyCaption(goal) : null,
			goalHash: goal ? crc32(goal) : null,
			name: spawn.name ?? null,
			forked: spawn.forked ?? false,
			background: spawn.background ?? false,
			speed: spawn.speed ?? "standard",
		});
	}

	#addResult({ place, callId, isError, inBackground, lastRequest, bytes, output }: FactOf<"result">): void {
		const call = this.#openCalls.get(callId);
		if (call) {
			this.#openCalls.delete(callId);
			call.result_bytes = bytes ?? countBytes(output);
			call.is_error = isError;
			call.returned_at = place.time;
		}
		if (!lastRequest && !this.#spawns.has(callId)) return;
		this.digest.results.push({ callId, time: place.time, isError, inBackground, lastRequest });
	}

	#addLink(told: Link): void {
		const name = nameLink(told);
		let link = this.#links.get(name);
		if (!link) {
			link = createLink(told);
			this.#links.set(name, link);
			this.digest.links.push(link);
		}
		link.parentAgentId ??= told.parentAgentId ?? null;
		link.agentType ??= told.agentType ?? null;
		link.description ??= told.description ? copyCaption(told.description) : null;
		link.name ??= told.name ?? null;
		link.forked ||= told.forked === true;
		link.background ||= told.background === true;
		link.statesSpeed ||= told.statesSpeed === true;
		link.incomplete ||= told.incomplete === true;
		link.followsCopy ||= told.followsCopy === true;
	}

	#addEnding({ place, agentId, callId, status }: FactOf<"end">): void {
		if (agentId === place.thread) this.#advance(place, status).ended = true;
		else this.digest.endings.push({ agentId, callId, status, time: place.time });
	}

	#addTotal({ place, total }: FactOf<"total">): void {
		const { digest } = this;
		this.#findThread({ ...place, thread: MAIN });
		const records = Array.from(this.#threads.values(), ({ records }) => records.length);
		if (total.scope === "run") digest.claims = digest.claims.filter(({ scope }) => scope !== "run");
		digest.claims.push({ ...total, records, results: digest.results.length });
	}

	#advance(place: Place, status: ThreadDigest["status"]): ThreadDigest {
		const thread = this.#findThread(place);
		thread.status = status;
		thread.ended = false;
		thread.startedAt ??= place.time;
		thread.endedAt = place.time ?? thread.endedAt;
		return thread;
	}

	#findThread({ thread: key }: Place): ThreadDigest {
		let thread = this.#threads.get(key);
		if (!thread) {
			thread = createThread(key);
			this.#threads.set(key, thread);
			this.digest.threads.push(thread);
		}
		return thread;
	}
}

/** A slice of a string keeps all of it alive. Joining makes a copy, and the copy's slice keeps only that. */
function copyCaption(text: string): string {
	return ` ${caption(text)}`.slice(1);
}

function nameLink({ agentId, callId, upkeep }: LinkDigest): string {
	return `${agentId} ${callId} ${upkeep === true}`;
}

function createLink({ agentId, callId, upkeep = false }: Link): LinkDigest {
	return {
		agentId,
		callId,
		upkeep,
		parentAgentId: null,
		agentType: null,
		description: null,
		name: null,
		forked: false,
		background: false,
		incomplete: false,
		statesSpeed: false,
		followsCopy: false,
	};
}
