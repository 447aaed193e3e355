import type { Ledger, RequestRecord, Session, SessionAgent } from "@fanmeter/events";
import type { SessionDigest, Spawn, SpawnResult, ThreadDigest } from "../digest/digest.js";
import { MAIN } from "../sources/facts.js";

export interface Linked {
	ledger: Ledger;
	sessions: LinkedSession[];
	records: Map<string, RequestRecord>;
}

/** A root session, with the sessions that are its subagents. */
export interface LinkedSession {
	session: Session;
	parts: Part[];
	/** Its main thread comes first. */
	members: Member[];
	/** By every name that an agent has: its id, its spawning call, its first row. */
	byName: Map<string, Member>;
	/** Agents were nested past the limit, and now hang under the root. */
	flattened: boolean;
}

export interface Part {
	digest: SessionDigest;
	/** The agent that the part's main thread is. */
	own: string;
}

/** An agent of the ledger, with what linking knows of it. */
export interface Member {
	session: Session;
	agent: SessionAgent;
	parent: Member | null;
	depth: number;
	callId: string | null;
	spawn: Spawn | undefined;
	result: SpawnResult | undefined;
	threads: ThreadDigest[];
	/** The few words that name its task, where a source gives them. */
	description: string | null;
	statesSpeed: boolean;
	/** Its requests whose ids other agents' requests had taken. */
	renamed: Map<string, string> | undefined;
}

/** A thread's or an agent's name within the whole tree. */
export function nameInTree<Name extends string | null>({ own }: Pick<Part, "own">, name: Name): string | Name {
	return name === MAIN ? own : name;
}

/** The id that the ledger has for one of an agent's requests. */
export function findRequestId(member: Member | null | undefined, id: string): string {
	return member?.renamed?.get(id) ?? id;
}
