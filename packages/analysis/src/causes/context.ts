import { total } from "../advice/sums.js";
import type { Span } from "./types.js";

/** Something that entered a context, before its tokens are known. */
export interface Piece extends Pick<Span, "cause" | "name" | "part" | "call" | "action"> {
	bytes: number;
}

export function createPiece(
	cause: Span["cause"],
	bytes: number,
	name: string | null = null,
	part: Span["part"] = null,
): Piece {
	return { cause, name, part, call: null, action: null, bytes };
}

/** A thread's context as it grows and shrinks, request by request. */
export class Context {
	/** The step that is being read, and the last that began a new context. */
	index = 0;
	restartedAt = 0;
	tokens = 0;
	readonly #steps: number;
	readonly #added: Span[] = [];
	/** Those that it still has, so that a long session's past is not gone through at each request. */
	readonly #present: Span[] = [];
	/** The parts that were taken out of a span that stayed, the last one first. */
	readonly #taken = new Map<Span, Span[]>();

	constructor(steps: number) {
		this.#steps = steps;
	}

	/** Those that it has and those that it had, in the order that they stood. */
	get spans(): Span[] {
		const spans: Span[] = [];
		for (const span of this.#added) {
			spans.push(span);
			const taken = this.#taken.get(span);
			if (taken) spans.push(...taken);
		}
		return spans;
	}

	/** A result is kept even when it takes no tokens, so that each call is counted. */
	add({ cause, name, part, call, action }: Piece, tokens: number): void {
		if (tokens === 0 && !call) return;
		const span = { cause, name, part, call, action, tokens, first: this.index, end: this.#steps, cost_usd: 0 };
		this.#added.push(span);
		this.#present.push(span);
		this.tokens += tokens;
	}

	/** Shares out whole tokens by bytes. Even an empty result takes a few. */
	share(pieces: Piece[], tokens: number): void {
		let bytesLeft = total(pieces, ({ bytes }) => bytes + 1);
		let tokensLeft = tokens;
		for (const piece of pieces) {
			const own = Math.round((tokensLeft * (piece.bytes + 1)) / bytesLeft);
			this.add(piece, own);
			bytesLeft -= piece.bytes + 1;
			tokensLeft -= own;
		}
	}

	present(matches: (span: Span) => boolean): Span[] {
		return this.#present.filter(matches);
	}

	/** Takes out up to so many tokens of the spans that match, the newest first, back to those first sent at `since`. */
	drop(tokens: number, matches: (span: Span) => boolean = () => true, since = 0): void {
		let left = tokens;
		for (let at = this.#present.length - 1; at >= 0 && left > 0; at--) {
			const span = this.#present[at] as Span;
			if (span.first < since) break;
			if (!matches(span)) continue;
			const taken = Math.min(left, span.tokens);
			if (taken === span.tokens) {
				span.end = this.index;
				this.#present.splice(at, 1);
			} else {
				span.tokens -= taken;
				this.#taken.set(span, [{ ...span, tokens: taken, end: this.index }, ...(this.#taken.get(span) ?? [])]);
			}
			left -= taken;
			this.tokens -= taken;
		}
	}
}
