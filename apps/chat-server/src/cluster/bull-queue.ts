import { createPostgresBackend, type JobsOptions, type PostgresPoolConfig, Queue, Worker } from "bullmq";
import { messageOf, StartupError } from "../errors.js";
import type { RunQueue, WorkerOptions } from "../runs/queue.js";

const QUEUE = "turns";

// A run's record is in our tables, and a job that stayed would keep its id from being offered again.
const JOB: JobsOptions = {
	attempts: 5,
	backoff: { type: "fixed", delay: 500 },
	removeOnComplete: true,
	removeOnFail: true,
};

/** A dead worker's lock lapses within `lockDuration`, and the next check for stalled jobs hands its runs on. */
const TAKEOVER = {
	lockDuration: 4000,
	lockRenewTime: 1500,
	stalledInterval: 1000,
	// Our own count of attempts gives up on a run, since only a worker that claims it can write run.finished.
	maxStalledCount: 1000,
	// The default would idle for 15 s after a lost connection.
	runRetryDelay: 500,
};

export async function bullQueue(
	config: PostgresPoolConfig,
	{ work, onRoom, concurrency, onError }: WorkerOptions,
): Promise<RunQueue> {
	const connection: PostgresPoolConfig = { ...config, max: 3 };
	const queue = new Queue(QUEUE, { connection: { ...connection, migrate: true } }, createPostgresBackend);
	queue.on("error", onError);
	await queue.waitUntilReady().catch((error) => {
		throw new StartupError(
			`Cannot set up the queue's tables: ${messageOf(error)}. The user in DATABASE_URL must be able to create a schema there.`,
		);
	});
	let working = 0;
	const worker = new Worker(
		QUEUE,
		(job) => {
			working += 1;
			return work(job.id as string).finally(() => (working -= 1));
		},
		{ connection, concurrency, ...TAKEOVER },
		createPostgresBackend,
	);
	worker
		.on("completed", onRoom)
		.on("error", onError)
		.on("failed", (_job, error) => onError(error));
	await worker.waitUntilReady();
	return {
		async offer(runIds) {
			if (runIds.length === 0) return;
			await queue.addBulk(runIds.map((jobId) => ({ name: "turn", data: {}, opts: { ...JOB, jobId } })));
		},
		held: () => queue.getRanges(["waiting", "active", "delayed"], 0, -1),
		// Even a busy server keeps one run waiting, for any other that is free.
		room: async () => Math.max(concurrency - working, 1) - (await queue.getWaitingCount()),
		pause: () => worker.pause(true),
		async close() {
			await worker.close();
			await queue.close();
		},
	};
}
