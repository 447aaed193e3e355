import { type EventOf, type RunEvent, TreeFold } from "@fanmeter/events";
import type { Metrics } from "../observe/metrics.js";
import type { Append } from "../store/append-events.js";
import { type RunRow, toStored } from "../store/tables.js";
import { type Feed, MOST_AHEAD } from "./feed.js";
import type { GroupCommit } from "./group-commit.js";
import { type Judge, summarise } from "./summary.js";

export class FencedError extends Error {
	override readonly name = "FencedError";
}

export interface JournalParts {
	commits: GroupCommit;
	feed: Feed;
	metrics: Metrics;
}

/** How long text that is on show already may gather for one commit. */
const TEXT_WAIT_MS = 150;

const isText = ({ type }: RunEvent): boolean => type === "text.delta";

/**
 * One claim's writer for one run. It joins the text of a request that has yet to be shown into one event, so it numbers
 * the events itself, and it keeps the run's summary in step with them. Text is shown without waiting for the disk,
 * since a crash would have its call made again. Every other event is shown once it is stored.
 */
export class Journal {
	readonly #claim: Append["run"];
	readonly #judge: Judge;
	readonly #parts: JournalParts;
	readonly #fold = new TreeFold();
	/** Oldest first. */
	readonly #openRequests = new Map<string, EventOf<"request.started">>();
	/** For each request, the event that its next text may join. */
	readonly #growing = new Map<string, EventOf<"text.delta">>();
	#waiting: RunEvent[] = [];
	#unshown: RunEvent[] = [];
	#showing: NodeJS.Immediate | undefined;
	#seq: number;
	#storedSeq: number;
	/** What must be stored before anything new. */
	#filler: RunEvent[];
	/** The newest of this run's commits. Each follows the one before, and fails if that did. */
	#stored: Promise<void> = Promise.resolve();
	#hasFailed = false;
	/** Begins the commit of what is waiting. */
	#hurry = (): void => {};

	constructor(run: Pick<RunRow, "id" | "epoch" | "last_seq">, earlier: RunEvent[], judge: Judge, parts: JournalParts) {
		this.#claim = { id: run.id, epoch: run.epoch };
		this.#seq = this.#storedSeq = run.last_seq;
		this.#judge = judge;
		this.#parts = parts;
		for (const event of earlier) this.#track(event);
		const [open] = this.#openRequests.values();
		this.#filler = open ? fillUnstoredText(open, earlier.at(-1)?.time ?? null) : [];
	}

	/**
	 * Resolves once the events are stored, but at once for mere text: the engine does nothing on the strength of that,
	 * and its next chunks can then join the same commit. A commit that fails then rejects the next append.
	 */
	async append(events: RunEvent[]): Promise<void> {
		if (events.length === 0) return;
		if (this.#waiting.length === 0) {
			const due = new Promise<void>((resolve) => {
				this.#hurry = resolve;
				setTimeout(resolve, TEXT_WAIT_MS).unref();
			});
			this.#stored = Promise.all([this.#stored, due]).then(() => this.#commit());
			this.#stored.catch(() => (this.#hasFailed = true));
		}
		for (const event of this.#filler.splice(0)) this.#push(event);
		for (const event of events) this.#add(event);
		const isMereText = events.every(isText) && !this.#hasFailed;
		// A reader on another server sees only what is stored.
		const mayWait = isMereText && this.#waiting.length < MOST_AHEAD / 2 && this.#parts.feed.hasReaders(this.#claim.id);
		if (!mayWait) this.#hurry();
		if (isMereText) {
			// Chunks that arrive together go out as one, so a busy server sends fewer.
			this.#showing ??= setImmediate(() => this.#show());
			return;
		}
		await this.#stored;
		this.#parts.metrics.countOutcomes(events);
	}

	/** Call it when the claim ends, however it does. */
	close(): void {
		clearImmediate(this.#showing);
		this.#unshown = [];
		this.#parts.feed.forgetAhead(this.#claim.id);
	}

	#add(given: RunEvent): void {
		if (given.type !== "text.delta") return void this.#push(given);
		const growing = this.#growing.get(given.request_id);
		if (growing) growing.text += given.text;
		else this.#growing.set(given.request_id, this.#push(given));
	}

	#push<Event extends RunEvent>(given: Event): Event {
		const event = { ...given, seq: ++this.#seq };
		this.#waiting.push(event);
		this.#unshown.push(event);
		return event;
	}

	/** Shows the text that is next in line. */
	#show(): void {
		this.#showing = undefined;
		const held = this.#unshown.findIndex((event) => !isText(event) || event.seq > this.#storedSeq + MOST_AHEAD);
		const texts = this.#unshown.splice(0, held === -1 ? Infinity : held) as EventOf<"text.delta">[];
		for (const text of texts) if (this.#growing.get(text.request_id) === text) this.#growing.delete(text.request_id);
		if (texts.length > 0) this.#parts.feed.publishAhead(this.#claim.id, texts.map(toStored));
	}

	async #commit(): Promise<void> {
		const stored = await this.#parts.commits.store(() => this.#take());
		if (!stored) throw new FencedError();
		this.#parts.metrics.events.inc(stored.events.length);
		this.#storedSeq += stored.events.length;
		const firstUnshown = this.#unshown[0]?.seq ?? Infinity;
		const due = stored.events.filter(({ seq }) => seq >= firstUnshown);
		this.#unshown.splice(0, due.length);
		if (due.length > 0) this.#parts.feed.publish(this.#claim.id, due);
		this.#show();
	}

	#take(): Append {
		const taken = this.#waiting;
		this.#waiting = [];
		this.#growing.clear();
		for (const event of taken) this.#track(event);
		const events = taken.map(toStored);
		if (taken.every(isText)) return { run: this.#claim, events };
		const settled = this.#openRequests.values().next().value?.seq ?? this.#seq;
		return { run: this.#claim, events, summary: summarise(this.#fold.tree(), settled, this.#judge) };
	}

	#track(event: RunEvent): void {
		this.#fold.add(event);
		if (event.type === "request.started") this.#openRequests.set(event.request_id, event);
		else if ("record" in event) this.#openRequests.delete(event.request_id);
	}
}

/**
 * The worker before may have shown text that it never stored. Empty text takes up those numbers, so that a reader who
 * goes on from one of them misses no other event.
 */
function fillUnstoredText(open: EventOf<"request.started">, time: number | null): RunEvent[] {
	const { seq, run_id, agent_id, request_id } = open;
	return Array(MOST_AHEAD).fill({ type: "text.delta", seq, time, run_id, agent_id, request_id, text: "" });
}
