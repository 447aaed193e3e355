import PQueue from "p-queue";

/** Hands each offered run to one worker. A worker's claim decides whether it may run, so offering too much is harmless. */
export interface RunQueue {
	/** A run that is already waiting or being worked on is not added again. */
	offer(runIds: string[]): Promise<void>;
	/** The runs that are waiting or being worked on. */
	held(): Promise<string[]>;
	/** How many more to offer now. The queue is first come, first served, so the line between users is kept outside it. */
	room(): Promise<number>;
	/** Takes no more work for this server. */
	pause(): Promise<void>;
	close(): Promise<void>;
}

export interface WorkerOptions {
	work(runId: string): Promise<void>;
	/** Called once a run that was worked on here has left the queue. */
	onRoom(): void;
	concurrency: number;
	onError(error: unknown): void;
}

/** For a single server. It need not be durable: the sweep offers again whatever the tables say is unfinished. */
export function localQueue({ work, onRoom, concurrency, onError }: WorkerOptions): RunQueue {
	const queue = new PQueue({ concurrency });
	const held = new Set<string>();
	return {
		async offer(runIds) {
			for (const id of runIds.filter((id) => !held.has(id))) {
				held.add(id);
				void queue
					.add(() => work(id))
					.catch(onError)
					.finally(() => {
						held.delete(id);
						onRoom();
					});
			}
		},
		held: async () => [...held],
		room: async () => concurrency - held.size,
		pause: async () => queue.pause(),
		close: async () => queue.clear(),
	};
}
