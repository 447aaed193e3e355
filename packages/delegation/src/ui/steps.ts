import type { Chunk, Metadata } from "./chunks.js";

/** The protocol cannot take text back, so that of a call which was cut is marked. */
export const CUT: Metadata = { fanmeter: { cut: true } };

/** Opens and closes a message's steps, and the text or reasoning that streams in them. */
export class Steps {
	/** All of the latest text part. */
	lastText = "";
	#step: string | undefined;
	#open: { kind: "text" | "reasoning"; id: string } | undefined;

	/** A step is one reply with its calls' results, which is how `convertToModelMessages` splits the history again. */
	*enter(step: string): Generator<Chunk> {
		if (this.#step === step) return;
		yield* this.close();
		this.#step = step;
		yield { type: "start-step" };
	}

	*close(): Generator<Chunk> {
		yield* this.endProse(CUT);
		if (this.#step !== undefined) yield { type: "finish-step" };
		this.#step = undefined;
	}

	*addText(step: string, delta: string): Generator<Chunk> {
		if (yield* this.#turnTo(step, "text", step)) this.lastText = "";
		this.lastText += delta;
		yield { type: "text-delta", id: step, delta };
	}

	*addReasoning(step: string, block: number, delta: string, providerMetadata?: Metadata): Generator<Chunk> {
		const id = `${step}:${block}`;
		// Some providers close a block only after the text that follows it.
		if (!delta && this.#open?.kind === "text") return;
		yield* this.#turnTo(step, "reasoning", id);
		yield { type: "reasoning-delta", id, delta, ...(providerMetadata && { providerMetadata }) };
	}

	/** Metadata other than a cut is the text's. */
	*endProse(metadata?: Metadata): Generator<Chunk> {
		if (!this.#open) return;
		const { kind, id } = this.#open;
		const applies = metadata && (kind === "text" || metadata === CUT);
		this.#open = undefined;
		yield { type: `${kind}-end`, id, ...(applies && { providerMetadata: metadata }) };
	}

	/** Says whether the part is new. */
	*#turnTo(step: string, kind: "text" | "reasoning", id: string): Generator<Chunk, boolean> {
		yield* this.enter(step);
		if (this.#open?.id === id) return false;
		yield* this.endProse();
		this.#open = { kind, id };
		yield { type: `${kind}-start`, id };
		return true;
	}
}
