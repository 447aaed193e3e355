import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A spawn that the transcript does not show by then was refused by someone else. */
const LAPSE_MS = 10 * 60_000;

/**
 * The spawns of one session, in the order that they asked. Each process appends its own line and then reads those
 * before it. The file system orders appends, so no two see the same predecessors, and there is no lock to be left held.
 */
export class SpawnQueue {
	readonly #path: string;

	constructor(folder: string, transcript: string) {
		mkdirSync(folder, { recursive: true, mode: 0o700 });
		this.#path = join(folder, createHash("sha256").update(transcript).digest("hex"));
	}

	/** Returns the calls that asked before this one, and have not been denied. */
	join(callId: string, now: number): string[] {
		this.#append("asked", callId, now);
		const waiting = new Set<string>();
		for (const [, step, time, id = ""] of readFileSync(this.#path, "utf8").matchAll(/^(asked|denied) (\d+) (\S+)$/gm)) {
			if (step === "denied") waiting.delete(decodeURIComponent(id));
			else if (now - Number(time) < LAPSE_MS) waiting.add(decodeURIComponent(id));
		}
		const order = [...waiting];
		return order.slice(0, order.indexOf(callId));
	}

	leave(callId: string, now: number): void {
		this.#append("denied", callId, now);
	}

	#append(step: string, callId: string, now: number): void {
		appendFileSync(this.#path, `\n${step} ${now} ${encodeURIComponent(callId)}\n`);
	}
}
