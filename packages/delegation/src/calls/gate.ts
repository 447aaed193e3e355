import type { EventOf } from "@fanmeter/events";
import Queue from "yocto-queue";
import type { Stop } from "../run/stop.js";
import type { Reservation } from "./budget.js";

export type Wait = Pick<EventOf<"agent.waiting">, "cause" | "until" | "detail" | "retry">;

export interface Applicant {
	/** Asked at the moment of admission, when the price is known. */
	reserve(): Reservation | "wait" | "refused";
	onWait(wait: Wait): void;
	readonly stop: Stop;
	/** It has been paid for in part, so finishing it comes before starting another. */
	readonly isUnderway: boolean;
}

type Admission = Reservation | "refused" | "stopped";
type Waiter = { applicant: Applicant; admit: (admission: Admission) => void; forgetStop: () => void; isGone: boolean };

export const FOR_A_SLOT: Wait = { cause: "queue", until: null };
const FOR_THE_BUDGET: Wait = { cause: "budget", until: null };

/**
 * The one queue of a tree. It lets a model call through when a slot is free, no cooldown is on and the budget covers it.
 * Nothing is held while an agent waits for its tools or children, so whatever the queue waits for ends by itself.
 */
export class Gate {
	readonly #slots: number;
	readonly #underway = new Queue<Waiter>();
	readonly #fresh = new Queue<Waiter>();
	/** What the queue last waited for, and those who have joined it since. */
	#told: Wait | undefined;
	#untold: Waiter[] = [];
	#running = 0;
	#isScheduled = false;
	#coolUntil = 0;
	#cooldown: Wait = FOR_A_SLOT;
	#timer: NodeJS.Timeout | undefined;
	/** After a cooldown one call goes first, and the rest follow once it is answered. */
	#isProbing = false;
	#probe: Reservation | undefined;

	constructor(slots: number, stop: Stop) {
		this.#slots = slots;
		stop.listen(() => {
			clearTimeout(this.#timer);
			for (const waiter of [...this.#underway.drain(), ...this.#fresh.drain()]) dismiss(waiter, "stopped");
		});
	}

	enter(applicant: Applicant): Promise<Admission> {
		const { stop } = applicant;
		if (stop.reason) return Promise.resolve("stopped");
		const waiter = { applicant, isGone: false } as Waiter;
		const admission = new Promise<Admission>((admit) => {
			waiter.admit = admit;
		});
		(applicant.isUnderway ? this.#underway : this.#fresh).enqueue(waiter);
		this.#untold.push(waiter);
		this.#schedule();
		waiter.forgetStop = stop.listen(() => {
			dismiss(waiter, "stopped");
			this.#schedule();
		});
		return admission;
	}

	leave(reservation: Reservation): void {
		this.#running--;
		if (reservation === this.#probe) this.#probe = undefined;
		reservation.budget.release(reservation);
		this.#schedule();
	}

	coolDown(ms: number, detail: string): Wait {
		this.#isProbing = true;
		if (performance.now() + ms <= this.#coolUntil) return this.#cooldown;
		this.#coolUntil = performance.now() + ms;
		this.#cooldown = { cause: "cooldown", until: Math.ceil(Date.now() + ms), detail };
		return this.#cooldown;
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
			this.#tell(this.#admit());
		});
	}

	/** Gives what those who are left wait for. */
	#admit(): Wait | undefined {
		clearTimeout(this.#timer);
		for (;;) {
			const queue = this.#underway.size > 0 ? this.#underway : this.#fresh;
			const waiter = queue.peek();
			if (!waiter) return undefined;
			const wait = waiter.isGone ? undefined : this.#offer(waiter);
			if (wait) return wait;
			queue.dequeue();
		}
	}

	#offer(waiter: Waiter): Wait | undefined {
		const coolFor = this.#isProbing ? this.#coolUntil - performance.now() : 0;
		if (coolFor > 0) {
			this.#timer = setTimeout(() => this.#tell(this.#admit()), coolFor);
			return this.#cooldown;
		}
		if (this.#running >= this.#slots || this.#probe) return FOR_A_SLOT;
		const answer = waiter.applicant.reserve();
		if (answer === "wait") return FOR_THE_BUDGET;
		if (answer !== "refused") {
			this.#running++;
			if (this.#isProbing) this.#probe = answer;
		}
		dismiss(waiter, answer);
		return undefined;
	}

	#tell(wait: Wait | undefined): void {
		const waiters = wait === this.#told ? this.#untold : [...this.#underway, ...this.#fresh];
		if (wait) for (const { applicant, isGone } of waiters) if (!isGone) applicant.onWait(wait);
		this.#told = wait;
		this.#untold = [];
	}
}

function dismiss(waiter: Waiter, admission: Admission): void {
	waiter.isGone = true;
	waiter.forgetStop();
	waiter.admit(admission);
}
