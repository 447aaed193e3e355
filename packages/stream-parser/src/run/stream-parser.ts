import { addUsage, isSimulatedId, NO_USAGE, type RunEvent } from "@fanmeter/events";
import type { Fact, Total } from "../sources/facts.js";
import { RowRouter, readLine, type Sink } from "../sources/row-router.js";
import type { LineFormat } from "../sources/source.js";
import { STREAMS } from "../sources/streams.js";
import { addTotals } from "../sources/totals.js";
import { type Line, LineSplitter } from "../splitter.js";
import { type RunBill, RunBuilder, type RunHeader } from "./run-builder.js";

export interface StreamOptions {
	/** A stream may not repeat its prompt. */
	prompt?: string;
	simulated?: boolean;
}

const USUAL = STREAMS[0] as LineFormat;

/** Turns a client's JSON stream into events, as it arrives. The first row tells which client it is. */
export class StreamParser {
	readonly #lines = new LineSplitter();
	readonly #sink: Sink = { detail: true, origin: USUAL, add: (fact) => this.#add(fact) };
	readonly #router = new RowRouter(STREAMS, "", this.#sink);
	readonly #totals = new Map<string | null, Total & { scope: "run" }>();
	readonly #header: Omit<RunHeader, "source">;
	#startedAt: number | null = null;
	#builder: RunBuilder | undefined;

	constructor({ prompt, simulated = false }: StreamOptions = {}) {
		this.#header = { session: null, project: null, version: null, model: null, prompt: prompt ?? null, simulated };
	}

	/** Takes UTF-8 bytes or text, cut anywhere, and returns the events that it completes. */
	push(chunk: Uint8Array | string): RunEvent[] {
		for (const line of this.#lines.push(chunk)) this.#read(line);
		return this.#builder?.take() ?? [];
	}

	/** Finishes every agent and the run. Those whose end the stream does not show get the status `unknown`. */
	end(): RunEvent[] {
		for (const line of this.#lines.end()) this.#read(line);
		this.#router.finish();
		const builder = this.#start();
		builder.end(this.#bill());
		return builder.take();
	}

	#read({ number, text }: Line): void {
		const cause = readLine(text, (row) => this.#router.add(row, USUAL));
		if (cause !== null) this.#start().warn("bad-line", `Line ${number} was left out: ${cause}.`);
	}

	/** The run starts with its first activity, by when the stream has said whether it is simulated. */
	#add(fact: Fact): void {
		const { session, time } = fact.place;
		const header = this.#header;
		header.session ??= session;
		this.#startedAt ??= time;
		const requestId = fact.kind === "request" ? fact.record.request_id : fact.kind === "text" ? fact.requestId : "";
		header.simulated ||= isSimulatedId(requestId);
		if (fact.kind === "session") {
			for (const field of ["project", "version", "model"] as const) header[field] ??= fact[field] ?? null;
		} else if (fact.kind !== "total") this.#start().add(fact);
		else if (fact.total.scope === "run") this.#totals.set(session, fact.total);
	}

	#start(): RunBuilder {
		this.#builder ??= new RunBuilder(
			{ ...this.#header, source: (this.#router.first ?? USUAL).source },
			this.#startedAt,
		);
		return this.#builder;
	}

	#bill(): RunBill {
		const totals = [...this.#totals.values()];
		if (totals.length === 0) return {};
		const mains = totals.flatMap(({ main }) => main ?? []);
		return {
			stated: addTotals(totals.flatMap((total) => total.totals)),
			...(mains.length === totals.length && { stated_main: mains.reduce(addUsage, NO_USAGE) }),
		};
	}
}

/** The events of a whole stream. */
export function parseStream(stream: Uint8Array | string, options: StreamOptions = {}): RunEvent[] {
	const parser = new StreamParser(options);
	return [...parser.push(stream), ...parser.end()];
}
