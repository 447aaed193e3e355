import { crc32 } from "node:zlib";
import { caption } from "@fanmeter/events";
import { absorb } from "../link/requests.js";
import { type Fact, type FactOf, isSimulated, type Link, MAIN, type Place } from "../sources/facts.js";
import type { LinkDigest, SessionDigest, ThreadDigest } from "./digest.js";
import { NO_RECORDS, RecordPacker } from "./packed-records.js";

interface Thread {
	digest: ThreadDigest;
	packer: RecordPacker;
}

/** Adds to a session's digest the facts that one file tells of it. */
export class SessionDigester {
	readonly digest: SessionDigest;
	/** Every fact, text included. Kept only for events. */
	readonly facts: Fact[] = [];
	readonly #threads = new Map<string, Thread>();
	readonly #links = new Map<string, LinkDigest>();
	readonly #spawns = new Set<string>();

	constructor(digest: SessionDigest) {
		this.digest = digest;
		for (const thread of digest.threads)
			this.#threads.set(thread.key, { digest: thread, packer: new RecordPacker(thread.records) });
		for (const link of digest.links) this.#links.set(nameLink(link), link);
		for (const { callId } of digest.spawns) this.#spawns.add(callId);
	}

	add(fact: Fact): void {
		this.digest.opened ??= fact.place.time;
		if (fact.kind === "request") this.#addRequest(fact);
		else if (fact.kind === "call") this.#addCall(fact);
		else if (fact.kind === "result") this.#addResult(fact);
		else if (fact.kind === "prompt") this.#addPrompt(fact);
		else if (fact.kind === "agent") this.#addLink(fact.link);
		else if (fact.kind === "end") this.#addEnding(fact);
		else if (fact.kind === "session") this.#describe(fact);
		else if (fact.kind === "total") this.#addTotal(fact);
	}

	/** Brings the digest up to date. */
	pack(): void {
		for (const { digest, packer } of this.#threads.values()) {
			if (packer.count > digest.records.count) digest.records = packer.pack();
		}
	}

	#describe({ project, parent, title, named = false, copied = false }: FactOf<"session">): void {
		const { digest } = this;
		digest.project ??= project ?? null;
		digest.parent ??= parent ?? null;
		digest.copied ||= copied;
		if (!title || (digest.named && !named)) return;
		digest.title = copyCaption(title);
		digest.named = named;
	}

	#addPrompt({ place, text, title = text }: FactOf<"prompt">): void {
		const { digest } = this.#advance(place, "unknown");
		digest.goalHash ??= crc32(text);
		if (title !== null) digest.caption ||= copyCaption(title);
	}

	#addRequest({ place, record, final, sharedId = false }: FactOf<"request">): void {
		const { packer } = this.#advance(place, final ? "completed" : "unknown");
		if (packer.last?.request_id === record.request_id) absorb(packer.last, record);
		else packer.add(record, sharedId);
		const { digest } = this;
		digest.simulated ||= isSimulated(record.request_id);
		digest.copied ||= !digest.stream && place.time !== null && place.time < (digest.opened as number);
	}

	#addCall({ place, call }: FactOf<"call">): void {
		const { id, kind, requestId, spawn } = call;
		if (kind === "read")
			for (const path of call.paths ?? []) this.#findThread(place).digest.reads.push(requestId, path);
		if (!spawn || this.#spawns.has(id)) return;
		this.#findThread(place);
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
		});
	}

	#addResult({ place, callId, isError, inBackground, lastRequest }: FactOf<"result">): void {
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
		link.incomplete ||= told.incomplete === true;
	}

	#addEnding({ place, agentId, callId, status }: FactOf<"end">): void {
		if (agentId === place.thread) this.#advance(place, status).digest.ended = true;
		else this.digest.endings.push({ agentId, callId, status, time: place.time });
	}

	#addTotal({ place, total }: FactOf<"total">): void {
		const { digest } = this;
		this.#findThread({ ...place, thread: MAIN });
		const records = Array.from(this.#threads.values(), ({ packer }) => packer.count);
		if (total.scope === "run") digest.claims = digest.claims.filter(({ scope }) => scope !== "run");
		digest.claims.push({ ...total, records, results: digest.results.length });
	}

	#advance(place: Place, status: ThreadDigest["status"]): Thread {
		const thread = this.#findThread(place);
		const { digest } = thread;
		digest.status = status;
		digest.ended = false;
		digest.startedAt ??= place.time;
		digest.endedAt = place.time ?? digest.endedAt;
		return thread;
	}

	#findThread({ thread: key }: Place): Thread {
		let thread = this.#threads.get(key);
		if (!thread) {
			thread = { digest: createThread(key), packer: new RecordPacker(NO_RECORDS) };
			this.#threads.set(key, thread);
			this.digest.threads.push(thread.digest);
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
	};
}

function createThread(key: string): ThreadDigest {
	return {
		key,
		goalHash: null,
		caption: null,
		records: NO_RECORDS,
		reads: [],
		startedAt: null,
		endedAt: null,
		status: "unknown",
		ended: false,
	};
}
