import { basename } from "node:path";
import type { Fact } from "../facts/fact.js";
import { StreamRows } from "../facts/stream-rows.js";
import { TranscriptRows } from "../facts/transcript-rows.js";
import { asText, asTime, type Row } from "../lines/json.js";
import { readLine } from "../lines/read-line.js";
import type { Line } from "../lines/splitter.js";
import type { Digest } from "./digest.js";
import type { ShapedReply } from "./reply-shapes.js";
import { SessionDigester } from "./session-digester.js";
import { decode } from "./tokens.js";

export function agentOfFile(path: string): string | null {
	return /(?:^|[/\\])agent-([^/\\]+)\.jsonl$/.exec(path)?.[1] ?? null;
}

/** Digests the lines of one file. Each row's format is told from the row, so files of any kinds may be joined. */
export class FileDigester {
	readonly digest: Digest = { sessions: [], opened: null, forked: false, events: [], logRows: [], lostLines: [] };
	readonly agentId: string | null;
	readonly #path: string;
	readonly #facts: Fact[] | null;
	readonly #stream = new StreamRows();
	readonly #transcript: TranscriptRows;
	readonly #sessions = new Map<string, SessionDigester>();
	#lastSession: string | null = null;

	/** `facts`, when given, gets every fact of the file, text included. */
	constructor(path: string, facts: Fact[] | null) {
		this.#path = path;
		this.#facts = facts;
		this.agentId = agentOfFile(path);
		this.#transcript = new TranscriptRows(this.agentId);
	}

	/** `onRow` sees each row that the line held. */
	addLine({ number, text }: Line, onRow?: (row: Row) => void): void {
		const cause = readLine(text, (row) => {
			this.#addRow(row, number);
			onRow?.(row);
		});
		if (cause !== null) this.digest.lostLines.push({ line: number, cause });
	}

	/** Does what `addLine` would do with the reply's line. */
	addShaped({ record, copied, projectToken }: ShapedReply): void {
		const session = this.#session(record.session_id as string);
		if (projectToken !== "") session.digest.project ??= asText(JSON.parse(decode(projectToken)));
		this.digest.opened ??= record.time;
		this.#lastSession = record.session_id;
		session.addRecord(record);
		this.#noteFork(copied, record.time);
	}

	/** `meta` is the `agent-ID.meta.json` beside a subagent's file. */
	finish(meta: Row = {}): Digest {
		const { agentId } = this;
		for (const session of this.#sessions.values()) {
			const [agentType, parentAgentId] = [asText(meta.agentType), asText(meta.parentAgentId)];
			if (agentId !== null) session.addLink({ agentId, callId: asText(meta.toolUseId), agentType, parentAgentId });
			this.digest.sessions.push(session.finish());
		}
		return this.digest;
	}

	#noteFork(copied: boolean, time: number | null): void {
		this.digest.forked ||= copied || (time ?? Infinity) < (this.digest.opened ?? 0);
	}

	#addRow(row: Row, line: number): void {
		const format = formatOf(row);
		if (format === "transcript") this.#addTranscriptRow(row);
		else if (format === "stream") for (const fact of this.#stream.read(row)) this.#add(fact, true);
		else if (format === "cost-log") this.digest.logRows.push({ line, row });
		else if (this.#facts || row.type !== "text.delta") this.digest.events.push({ line, row });
	}

	#addTranscriptRow(row: Row): void {
		this.digest.opened ??= asTime(row.timestamp);
		const facts = this.#transcript.read(row);
		for (const fact of facts) this.#add(fact, false);
		const reply = facts.find(({ kind }) => kind === "reply");
		if (!reply) return;
		const { place } = reply;
		const copied = row.forkedFrom !== undefined || (row.requestSessionId ?? row.sessionId) !== row.sessionId;
		this.#noteFork(copied, place.time);
		if (typeof this.#sessions.get(row.sessionId as string)?.digest.project === "string") return;
		const [project, version] = [asText(row.cwd), asText(row.version)];
		this.#add({ kind: "session", place, project, version, model: null }, false);
	}

	#add(fact: Fact, inStream: boolean): void {
		const id = fact.place.session ?? this.#lastSession ?? sessionOfPath(this.#path);
		fact.place.session = id;
		if (fact.kind === "reply") this.#lastSession = id;
		this.#session(id).add(fact, inStream);
		this.#facts?.push(fact);
	}

	#session(id: string): SessionDigester {
		let session = this.#sessions.get(id);
		if (!session) {
			session = new SessionDigester(id);
			this.#sessions.set(id, session);
		}
		return session;
	}
}

function formatOf(row: Row): "transcript" | "stream" | "events" | "cost-log" {
	if (row.sessionId !== undefined || row.parentUuid !== undefined) return "transcript";
	if (row.seq !== undefined && asText(row.type)?.match(/^(\w+\.\w+|warning)$/)) return "events";
	if (row.transcript !== undefined && row.total !== undefined) return "cost-log";
	return row.session_id !== undefined || row.parent_tool_use_id !== undefined ? "stream" : "transcript";
}

function sessionOfPath(path: string): string {
	return /([^/\\]+)[/\\]subagents[/\\]/.exec(path)?.[1] ?? basename(path, ".jsonl");
}
