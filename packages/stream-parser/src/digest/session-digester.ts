import { crc32 } from "node:zlib";
import { mergeRecords, type RequestRecord } from "@fanmeter/events";
import { isSpawnTool, readSpawn } from "../facts/content.js";
import { type Fact, type FactOf, isSimulated, type Link, MAIN } from "../facts/fact.js";
import { standInId } from "../facts/stand-in.js";
import { StreamBill } from "../facts/stream-bill.js";
import { asText } from "../lines/json.js";
import type { SessionDigest } from "./digest.js";
import { packRecords } from "./packed-records.js";

interface Thread {
	goalHash: number | null;
	records: Map<string, RequestRecord>;
}

/** Keeps what metering needs from the facts that one file tells of one session. */
export class SessionDigester {
	readonly digest: SessionDigest;
	readonly #threads = new Map<string, Thread>();
	readonly #links = new Map<string, Link>();
	readonly #bill = new StreamBill();
	readonly #streamed = new Set<string>();
	#lastResult: { id: string | null; requests: number } | null = null;

	constructor(id: string) {
		this.digest = {
			id,
			project: null,
			simulated: false,
			threads: [],
			spawns: [],
			links: [],
			lastRequests: [],
			claims: [],
		};
	}

	add(fact: Fact, inStream: boolean): void {
		switch (fact.kind) {
			case "session":
				this.digest.project ??= fact.project;
				break;
			case "prompt":
				if (fact.place.thread !== MAIN) this.#thread(fact.place.thread).goalHash ??= crc32(fact.text);
				break;
			case "reply":
				this.#addReply(fact, inStream);
				break;
			case "link":
				this.addLink(fact.link);
				break;
			case "last-request":
				this.digest.lastRequests.push(fact);
				if (inStream) this.#streamed.add(standInId(fact.link));
				break;
			case "result":
				this.#bill.addResult(fact.result);
				this.#lastResult = { id: fact.result.id, requests: this.#streamed.size };
				break;
			case "cost-state": {
				const mainRequests = this.#thread(MAIN).records.size;
				this.digest.claims.push({ kind: "checkpoint", totals: fact.totals, since: fact.since, mainRequests });
			}
		}
	}

	addRecord(record: RequestRecord): void {
		const { records } = this.#thread(record.agent_id);
		const known = records.get(record.request_id);
		records.set(record.request_id, known ? mergeRecords(known, record) : record);
		this.digest.simulated ||= isSimulated(record.request_id);
	}

	addLink({ agentId, callId, agentType, parentAgentId }: Link): void {
		const link = { agentId, callId, agentType, parentAgentId };
		this.#links.set(JSON.stringify(link), link);
	}

	finish(): SessionDigest {
		const { digest } = this;
		digest.links = [...this.#links.values()];
		digest.threads = [...this.#threads].map(([key, { goalHash, records }]) => ({
			key,
			goalHash,
			records: packRecords([...records.values()]),
		}));
		const { totals, main } = this.#bill;
		if (totals && this.#lastResult) {
			const requestIds = [...this.#streamed].slice(0, this.#lastResult.requests);
			digest.claims.push({ kind: "run", totals, main, requestIds, resultId: this.#lastResult.id });
		}
		return digest;
	}

	#addReply({ place, record, blocks }: FactOf<"reply">, inStream: boolean): void {
		this.addRecord(record);
		if (inStream) {
			this.#streamed.add(record.request_id);
			this.#bill.addRequest(record);
		}
		for (const block of blocks) {
			const callId = isSpawnTool(block.name) ? asText(block.id) : null;
			if (callId === null) continue;
			const { agentType, goal } = readSpawn(block.input);
			this.digest.spawns.push({ callId, caller: place.thread, agentType, goalHash: crc32(goal) });
		}
	}

	#thread(key: string): Thread {
		let thread = this.#threads.get(key);
		if (!thread) {
			thread = { goalHash: null, records: new Map() };
			this.#threads.set(key, thread);
		}
		return thread;
	}
}
