import type { Lifetime, Pricer } from "@fanmeter/metering";
import { type PlannedRequest, Rebill } from "../replay/rebill.js";
import { coldRead, outlasts, type Step } from "../replay/steps.js";
import type { Thread } from "../replay/threads.js";
import { CHANGE, COMPACT_AT_TOKENS, LEAN_FLOOR_TOKENS } from "./changes.js";
import type { Kinship } from "./siblings.js";

/** A thread, with what its changes need to know. */
export interface Subject {
	thread: Thread;
	kinship: Kinship | undefined;
	cheaperModel: string | null;
}

/** Nothing is replayed that would rest on an unknown price, count or time. */
export function findPossibleChanges({
	thread: { agent, steps, floor, peak, priced },
	kinship,
	cheaperModel,
}: Subject): number {
	if (!priced || agent.thread === "upkeep" || steps.some(({ record }) => record.estimated)) return 0;
	const hasLifetime = steps.every(({ record, caching }) => record.time !== null && caching === "marked");
	return (
		(hasLifetime && steps.some(({ record }) => record.usage.cache_write_1h_tokens > 0) ? CHANGE.cache5m : 0) |
		(hasLifetime && steps.some(({ lifetime }) => lifetime === "5m") ? CHANGE.cache1h : 0) |
		(kinship?.wroteCold ? CHANGE.sharedPrefix : 0) |
		(kinship?.pack ? CHANGE.sharedReads : 0) |
		(kinship && floor > 2 * LEAN_FLOOR_TOKENS ? CHANGE.leanFloor : 0) |
		(agent.thread === "main" && peak > COMPACT_AT_TOKENS ? CHANGE.compact : 0) |
		(cheaperModel ? CHANGE.cheaperModel : 0) |
		(steps.some(({ record }) => record.speed === "fast") ? CHANGE.standardSpeed : 0)
	);
}

/** Bills the thread again with a set of changes, and tells `book` what each step saves. */
export function replayChanges(
	{ thread: { steps, floor }, kinship, cheaperModel }: Subject,
	set: number,
	pricer: Pricer,
	book: (index: number, savedUsd: number) => void,
): void {
	const first = steps[0] as Step;
	const lifetime = set & CHANGE.cache5m ? "5m" : set & CHANGE.cache1h ? "1h" : undefined;
	const model = (set & CHANGE.cheaperModel && cheaperModel) || undefined;
	const standardSpeed = (set & (CHANGE.standardSpeed | CHANGE.cheaperModel)) !== 0;
	const cut = set & CHANGE.leanFloor ? floor - LEAN_FLOOR_TOKENS : 0;
	const pack = set & CHANGE.sharedReads ? kinship?.pack : null;
	const limit = set & CHANGE.compact ? COMPACT_AT_TOKENS : Infinity;
	const bill = new Rebill({ pricer, limit, floor, lifetime, model, standardSpeed }, first);
	const waits = kinship?.wroteCold && set & (CHANGE.sharedPrefix | CHANGE.sharedReads);
	if (waits) book(0, -kinship.waitUsd);
	const move: PlannedRequest = { step: first, added: false, prompt: 0, output: 0, cold: null };
	let packed = pack?.tokens ?? 0;
	for (let index = 0; index < steps.length; index++) {
		const step = steps[index] as Step;
		const last = steps[index - 1];
		let cold = last ? readLater(step, last, lifetime, standardSpeed) : readFirst(step, kinship, lifetime);
		if (!last && kinship?.wroteCold && set & CHANGE.sharedPrefix) cold = kinship.prefix;
		if (cold !== null) cold = Math.max(0, cold - cut) + (!last && pack && !pack.writes ? pack.tokens : 0);
		packed -= pack?.own.get(index) ?? 0;
		move.step = step;
		move.prompt = step.prompt - cut + packed;
		move.output = step.record.usage.output_tokens;
		move.cold = cold;
		book(index, -bill.extraUsd(move));
	}
}

/** A first request reads what other threads left. Where the record cannot tell, the change gets no credit. */
function readFirst(step: Step, kinship: Kinship | undefined, lifetime: Lifetime | undefined): number {
	const read = step.record.usage.cache_read_tokens;
	if (!lifetime || lifetime === step.lifetime) return read;
	const gap = kinship?.gap ?? Infinity;
	if (lifetime === "5m") return outlasts(gap, "5m") ? 0 : read;
	return kinship?.seen && outlasts(gap, "5m") && !outlasts(gap, "1h") ? Math.max(read, kinship.prefix) : read;
}

/** A rebuild stays unless the change removes its cause, and a hit unless the change gives it one. */
function readLater(step: Step, last: Step, lifetime: Lifetime | undefined, oneSpeed: boolean): number | null {
	const expires = outlasts(step.gap, lifetime ?? last.lifetime);
	if (expires && !outlasts(step.gap, last.lifetime)) return 0;
	if (expires || step.restarts) return coldRead(step);
	if (step.cause === "expired") return null;
	return step.cause === "model-changed" && oneSpeed && step.record.model === last.record.model ? null : coldRead(step);
}
