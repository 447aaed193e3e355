import Queue from "yocto-queue";
import { deferred } from "../run/deferred.js";
import type { Stop } from "../run/stop.js";
import type { Budget, Quote, Reservation } from "./budget.js";

export interface Applicant {
	/** Asked at the moment of admission, when the price is known. */
	quote: () => Quote;
	isRoot: boolean;
	/** It has been paid for in part, so finishing it comes before starting another. */
	isUnderway: boolean;
}

type Admission = Reservation | "refused" | "stopped";
type Waiter = { applicant: Applicant; admit: (admission: Admission) => void };

const BACKLOG = 32;

/**
 * The one queue of a tree. It lets a model call through when a slot is free, no cooldown is on and the budget covers it.
 * Nothing is held while an agent waits for its tools or children, so whatever the queue waits for ends by itself.
 */
export class Gate {
	readonly #slots: number;
	readonly #budget: Budget;
	readonly #stop: Stop;
	readonly #underway = new Queue<Waiter>();
	readonly #fresh = new Queue<Waiter>();
	#shortened: ReturnType<typeof deferred> | undefined;
	#running = 0;
	#isScheduled = false;
	#coolUntil = 0;
	#cooldown: NodeJS.Timeout | undefined;
	/** After a cooldown one call goes first, and the rest follow once it is answered. */
	#isProbing = false;
	#probe: Reservation | undefined;

	constructor(slots: number, budget: Budget, stop: Stop) {
		this.#slots = slots;
		this.#budget = budget;
		this.#stop = stop;
		stop.listen(() => {
			clearTimeout(this.#cooldown);
			for (const waiter of [...this.#underway.drain(), ...this.#fresh.drain()]) waiter.admit("stopped");
			this.#shortened?.resolve();
		});
	}

	enter(applicant: Applicant): Promise<Admission> {
		return new Promise((admit) => {
			if (this.#stop.reason) return admit("stopped");
			(applicant.isUnderway ? this.#underway : this.#fresh).enqueue({ applicant, admit });
			this.#schedule();
		});
	}

	/** Something to wait for while the queue is long. An agent that has not been started takes far less memory. */
	backlog(): Promise<void> | undefined {
		if (this.#fresh.size < this.#slots + BACKLOG) return undefined;
		this.#shortened ??= deferred();
		return this.#shortened.promise;
	}

	leave(reservation: Reservation): void {
		this.#running--;
		if (reservation === this.#probe) this.#probe = undefined;
		this.#budget.release(reservation);
		this.#schedule();
	}

	coolDown(ms: number): void {
		this.#coolUntil = Math.max(this.#coolUntil, performance.now() + ms);
		this.#isProbing = true;
	}

	noteResponse(): void {
		if (!this.#isProbing || performance.now() < this.#coolUntil) return;
		this.#isProbing = false;
		this.#probe = undefined;
		this.#schedule();
	}

	/** Going by the event loop lets timers and signals in, even when a model answers without any I/O. */
	#schedule(): void {
		if (this.#isScheduled) return;
		this.#isScheduled = true;
		setImmediate(() => {
			this.#isScheduled = false;
			this.#admit();
		});
	}

	#admit(): void {
		clearTimeout(this.#cooldown);
		while (this.#running < this.#slots && !this.#probe) {
			const queue = this.#underway.size > 0 ? this.#underway : this.#fresh;
			const waiter = queue.peek();
			if (!waiter) return;
			const coolFor = this.#coolUntil - performance.now();
			if (coolFor > 0) {
				this.#cooldown = setTimeout(() => this.#admit(), coolFor);
				return;
			}
			const answer = this.#budget.reserve(waiter.applicant.quote(), waiter.applicant.isRoot);
			if (answer === "wait") return;
			if (answer !== "refused") this.#occupy(answer);
			queue.dequeue();
			waiter.admit(answer);
			if (this.#fresh.size > this.#slots) continue;
			this.#shortened?.resolve();
			this.#shortened = undefined;
		}
	}

	#occupy(reservation: Reservation): void {
		this.#running++;
		if (this.#isProbing) this.#probe = reservation;
	}
}
