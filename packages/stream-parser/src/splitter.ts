import { MAX_LINE_BYTES } from "./limits.js";

export interface Line {
	number: number;
	/** Null for a line past the size limit, which is never held in memory. */
	text: string | null;
}

/** Cuts text into lines at `\n` alone, since U+2028 occurs raw inside JSON strings. */
export class LineSplitter {
	readonly #decoder = new TextDecoder();
	#pending: string | null = "";
	#number = 0;

	push(chunk: Uint8Array | string): Line[] {
		const pieces = (typeof chunk === "string" ? chunk : this.#decoder.decode(chunk, { stream: true })).split("\n");
		const rest = pieces.pop() ?? "";
		const lines = pieces.map((piece) => this.#finish(piece));
		this.#hold(rest);
		return lines;
	}

	end(): Line[] {
		const last = this.#finish(this.#decoder.decode());
		return last.text === "" ? [] : [last];
	}

	#hold(piece: string): void {
		const pending = this.#pending;
		this.#pending = pending === null || pending.length + piece.length > MAX_LINE_BYTES ? null : pending + piece;
	}

	#finish(piece: string): Line {
		this.#hold(piece);
		const line = { number: ++this.#number, text: this.#pending };
		this.#pending = "";
		return line;
	}
}
