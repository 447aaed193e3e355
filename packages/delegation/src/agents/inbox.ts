import type { EventOf } from "@fanmeter/events";

export type TaskResult = NonNullable<EventOf<"agent.finished">["results"]>[number];

/** A task as its parent is told of it. One in the background has its agent's id, and is running at first. */
export type ListedTask = Omit<TaskResult, "status"> & { status: TaskResult["status"] | "running"; agent_id?: string };

export interface BackgroundChild {
	id: string;
	callId: string;
	taskCount: number;
	/** Set when it has ended. */
	results?: ListedTask[];
}

/** What an agent is yet to be told of its background children, and its waits for them. */
export class Inbox {
	/** Those whose results it has yet to read. */
	children: BackgroundChild[] = [];
	/** Results that it was shown after its latest reply. */
	unanswered = "";
	/** The task that the agent is on. */
	taskIndex: number | undefined = undefined;
	#everExpected: Set<string> | undefined;
	#waiters: (() => void)[] = [];

	/** Whether all the tasks of some call have ended. */
	get hasWholeCall(): boolean {
		const open = new Set(this.children.filter((child) => !hasEnded(child)).map(({ callId }) => callId));
		return this.children.some(({ callId }) => !open.has(callId));
	}

	/** Whether this is a background child of the agent's, at work or not. */
	knows(id: string): boolean {
		return this.#everExpected?.has(id) ?? false;
	}

	expect(child: BackgroundChild, results: Promise<TaskResult[]>): void {
		this.children.push(child);
		this.#everExpected = (this.#everExpected ?? new Set<string>()).add(child.id);
		void results.then((ended) => {
			child.results = ended.map((result) => ({ ...result, agent_id: child.id }));
			this.wake();
		});
	}

	/** Looks again whenever a child ends or a message comes. A stop needs no look of its own, since it ends the children. */
	async until(isDone: () => boolean): Promise<void> {
		while (!isDone()) await new Promise<void>((wake) => this.#waiters.push(wake));
	}

	wake(): void {
		for (const wake of this.#waiters.splice(0)) wake();
	}
}

export function hasEnded({ results }: BackgroundChild): boolean {
	return results !== undefined;
}
