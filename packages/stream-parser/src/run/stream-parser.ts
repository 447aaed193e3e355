import { addUsage, NO_USAGE, type RunEvent } from "@fanmeter/events";
import { type Fact, isSimulated } from "../facts/fact.js";
import { addTotals, StreamBill } from "../facts/stream-bill.js";
import { StreamRows } from "../facts/stream-rows.js";
import { readLine } from "../lines/read-line.js";
import { type Line, LineSplitter } from "../lines/splitter.js";
import { type RunBill, RunBuilder, type RunHeader } from "./run-builder.js";

export interface StreamOptions {
	/** A stream does not repeat its prompt. */
	prompt?: string;
	simulated?: boolean;
}

/** Turns the output of `claude -p --output-format stream-json --verbose` into events, as it arrives. */
export class StreamParser {
	readonly #lines = new LineSplitter();
	readonly #rows = new StreamRows();
	readonly #bills = new Map<string | null, StreamBill>();
	#header: RunHeader;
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
		const builder = this.#start();
		builder.end(this.#bill());
		return builder.take();
	}

	#read({ number, text }: Line): void {
		const cause = readLine(text, (row) => {
			for (const fact of this.#rows.read(row)) this.#add(fact);
		});
		if (cause !== null) this.#start().warn("bad-line", `Line ${number} was left out: ${cause}.`);
	}

	/** The run starts with its first activity, by when the stream has said whether it is simulated. */
	#add(fact: Fact): void {
		const { session, time } = fact.place;
		this.#header.session ??= session;
		this.#startedAt ??= time;
		const requestId = fact.kind === "reply" ? fact.record.request_id : fact.kind === "text" ? fact.requestId : "";
		if (isSimulated(requestId)) this.#header.simulated = true;
		if (fact.kind === "session") {
			this.#header = { ...this.#header, project: fact.project, version: fact.version, model: fact.model };
		} else this.#start().add(fact);
		const bill = this.#bills.get(session) ?? new StreamBill();
		this.#bills.set(session, bill);
		if (fact.kind === "reply") bill.addRequest(fact.record);
		if (fact.kind === "result") bill.addResult(fact.result);
	}

	#start(): RunBuilder {
		this.#builder ??= new RunBuilder(this.#header, this.#startedAt);
		return this.#builder;
	}

	#bill(): RunBill {
		const bills = [...this.#bills.values()].filter((bill) => bill.totals !== null);
		if (bills.length === 0) return {};
		return {
			stated: addTotals(bills.flatMap((bill) => bill.totals ?? [])),
			stated_main: bills.reduce((sum, bill) => addUsage(sum, bill.main), NO_USAGE),
		};
	}
}

/** The events of a whole stream. */
export function parseStream(stream: Uint8Array | string, options: StreamOptions = {}): RunEvent[] {
	const parser = new StreamParser(options);
	return [...parser.push(stream), ...parser.end()];
}
