import { total } from "../advice/sums.js";
import type { Span } from "./types.js";

type Label = Pick<Span, "cause"> & Partial<Pick<Span, "name" | "part" | "call" | "action">>;

/** Something that entered a context, before its tokens are known. */
export interface Piece extends Label {
	bytes: number;
}

/** A thread's context as it grows and shrinks, request by request. */
export class Context {
	/** Those that it has and those that it had, in the order that they stood. */
	readonly spans: Span[] = [];
	/** The step that is being read, and the last that began a new context. */
	index = 0;
	restartedAt = 0;
	tokens = 0;
	readonly #steps: number;

	constructor(steps: number) {
		this.#steps = steps;
	}

	/** A result is kept even when it takes no tokens, so that each call is counted. */
	add({ cause, name = null, part = null, call = null, action = null }: Label, tokens: number): void {
		if (tokens === 0 && !call) return;
		this.spans.push({ cause, name, part, call, action, tokens, first: this.index, end: this.#steps, cost_usd: 0 });
		this.tokens += tokens;
	}

	/** Shares out whole tokens by bytes. Even an empty result takes a few. */
	share(pieces: Piece[], tokens: number): void {
		let [bytesLeft, tokensLeft] = [total(pieces, ({ bytes }) => bytes + 1), tokens];
		for (const piece of pieces) {
			const own = Math.round((tokensLeft * (piece.bytes + 1)) / bytesLeft);
			this.add(piece, own);
			bytesLeft -= piece.bytes + 1;
			tokensLeft -= own;
		}
	}

	present(matches: (span: Span) => boolean): Span[] {
		return this.spans.filter((span) => span.end === this.#steps && matches(span));
	}

	/** Takes out up to so many tokens of the spans that match, the newest first, back to those first sent at `since`. */
	drop(tokens: number, matches: (span: Span) => boolean = () => true, since = 0): void {
		let left = tokens;
		for (let at = this.spans.length - 1; at >= 0 && left > 0; at--) {
			const span = this.spans[at] as Span;
			if (span.first < since) break;
			if (span.end < this.#steps || !matches(span)) continue;
			const taken = Math.min(left, span.tokens);
			if (taken === span.tokens) span.end = this.index;
			else {
				span.tokens -= taken;
				this.spans.splice(at + 1, 0, { ...span, tokens: taken, end: this.index });
			}
			left -= taken;
			this.tokens -= taken;
		}
	}
}
