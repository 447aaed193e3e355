import { messageOf, Refusal, StartupError } from "../errors.js";
import type { WriteName } from "../store/writes.js";

/** What the server may ask of the thread that writes SQLite. */
export interface WriterThread {
	open(folder: string): Promise<Outcome>;
	write(name: WriteName, given: unknown[]): Promise<Outcome>;
	close(): Promise<Outcome>;
}

interface Fault extends Pick<Error, "name" | "message" | "stack">, Partial<Pick<Refusal, "code" | "details">> {}

/** An error that is sent to another thread loses its class and its code, so it goes as data. */
type Outcome = { value: unknown } | { fault: Fault };

export async function pack(work: Promise<unknown>): Promise<Outcome> {
	try {
		return { value: await work };
	} catch (error) {
		const { name, stack, code, details } = error as Fault;
		return { fault: { name, message: messageOf(error), stack, code, details } };
	}
}

export function unpack(outcome: Outcome): unknown {
	if ("value" in outcome) return outcome.value;
	const { name, message, code, details } = outcome.fault;
	if (name === "Refusal" && code) throw new Refusal(code, message, details);
	if (name === "StartupError") throw new StartupError(message);
	throw Object.assign(new Error(message), outcome.fault);
}
