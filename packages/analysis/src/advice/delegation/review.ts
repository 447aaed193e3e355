import { isSound, type SoundSpawn, type Spawn } from "../replay/threads.js";
import { total } from "../sums.js";
import { findHandbacks, type Handback, measureWait } from "./handbacks.js";
import { boundLateWork, boundReports, boundUnloggedOutput, type Uncertainty } from "./uncertainty.js";
import { waitedForUser } from "./user-waits.js";
import type { Order, Work } from "./work.js";

/** A spawn with what holds of it in every replay. Each is in several: alone, with its type, and with all. */
export interface ReviewedSpawn extends SoundSpawn {
	handbacks: Handback[];
	wait: ReturnType<typeof measureWait>;
	waitedForUser: boolean;
	uncertain: Uncertainty;
	/** Its children's work as they did it themselves, once a replay has listed that. */
	work: Partial<Record<Order, Work>>;
}

/** Reviews those that can be replayed, and leaves the others as they are. */
export function reviewSpawns(spawns: Spawn[]): Spawn[] {
	return spawns.map((spawn) => (isSound(spawn) ? review(spawn) : spawn));
}

export function isReviewed(spawn: Spawn): spawn is ReviewedSpawn {
	return "handbacks" in spawn;
}

function review(spawn: SoundSpawn): ReviewedSpawn {
	const handbacks = findHandbacks(spawn);
	const bounds = [boundUnloggedOutput, boundLateWork, boundReports].map((bound) => bound(spawn, handbacks));
	const uncertain = { down: total(bounds, ({ down }) => down), up: total(bounds, ({ up }) => up) };
	const wait = measureWait(spawn, handbacks);
	return Object.assign(spawn, { handbacks, wait, waitedForUser: waitedForUser(spawn), uncertain, work: {} });
}
