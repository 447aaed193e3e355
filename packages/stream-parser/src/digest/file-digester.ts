import { basename } from "node:path";
import type { Fact } from "../sources/facts.js";
import { asText, type Row } from "../sources/json.js";
import type { Origin, Sink } from "../sources/row-router.js";
import type { Digest, SessionDigest } from "./digest.js";
import { separateCopy } from "./separate-copy.js";
import { SessionDigester } from "./session-digester.js";

/** Every fact that one file tells of one session. */
export interface SessionFacts {
	digest: SessionDigest;
	facts: Fact[];
}

/** Digests the facts of one file, from its start or from an earlier digest of its first part. */
export class FileDigester implements Sink {
	readonly detail: boolean;
	readonly digest: Digest;
	origin: Origin = { source: "claude-code", stream: false };
	readonly #path: string;
	readonly #sessions = new Map<string, SessionDigester>();
	#current: SessionDigester | undefined;

	constructor(path: string, detail: boolean, earlier?: Digest) {
		this.#path = path;
		this.detail = detail;
		this.digest = earlier ?? {
			sessions: [],
			lastSession: null,
			events: [],
			logRows: [],
			losses: [],
			unrecognised: false,
		};
		for (const session of this.digest.sessions) this.#open(session);
	}

	add(fact: Fact): void {
		const id = fact.place.session ?? this.digest.lastSession ?? basename(this.#path, ".jsonl");
		let session = this.#current;
		if (session?.digest.id !== id || session.digest.stream !== this.origin.stream) {
			session = this.#sessions.get(nameSession(id, this.origin.stream)) ?? this.#create(id);
			this.#current = session;
		}
		if (fact.kind === "request") this.digest.lastSession = id;
		session.add(fact);
		if (this.detail) session.facts.push(fact);
	}

	/** Keeps a row of an event file or a cost log. False for any other row. */
	addOwnRow(row: Row, line: number): boolean {
		const isEvent = row.seq !== undefined && /^(\w+\.\w+|warning)$/.test(asText(row.type) ?? "");
		if (isEvent) this.digest.events.push({ line, row });
		else if (row.transcript !== undefined && row.total !== undefined) this.digest.logRows.push({ line, row });
		else return false;
		return true;
	}

	finish(): { digest: Digest; facts: SessionFacts[] } {
		const { digest } = this;
		digest.sessions = digest.sessions.filter(({ threads, links }) => threads.length + links.length > 0);
		for (const session of digest.sessions) separateCopy(session);
		const sessions = this.detail ? [...this.#sessions.values()] : [];
		return { digest, facts: sessions.map((session) => ({ digest: session.digest, facts: session.facts })) };
	}

	#create(id: string): SessionDigester {
		const { source, stream, abridged = false } = this.origin;
		const digest: SessionDigest = {
			id,
			source,
			stream,
			abridged,
			parent: null,
			project: null,
			title: null,
			named: false,
			simulated: false,
			opened: null,
			copied: false,
			copiedUntil: null,
			threads: [],
			links: [],
			spawns: [],
			results: [],
			endings: [],
			claims: [],
			quotas: [],
		};
		this.digest.sessions.push(digest);
		return this.#open(digest);
	}

	#open(digest: SessionDigest): SessionDigester {
		const session = new SessionDigester(digest);
		this.#sessions.set(nameSession(digest.id, digest.stream), session);
		return session;
	}
}

/** Files may be joined, so one may hold both a session's stream and its transcript. */
function nameSession(id: string, stream: boolean): string {
	return stream ? `${id}\n` : id;
}
