import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { localQueue } from "../runs/queue.js";
import type { Storage } from "../runs/storage.js";
import { readSqlite } from "../store/sqlite.js";
import { unpack, type WriterThread } from "./crossing.js";

/** One server on SQLite. This thread only reads it. */
export async function standAlone(folder: string): Promise<Storage> {
	// Seen from the bundle's folder. Should the thread fail, its unheard error ends the server, and a restart resumes.
	const worker = new Worker(new URL("writer-thread.js", import.meta.url), { execArgv: [] });
	const thread = createBirpc<WriterThread>(
		{},
		{ post: (message) => worker.postMessage(message), on: (listener) => worker.on("message", listener), timeout: -1 },
	);
	unpack(await thread.open(folder));
	const db = readSqlite(folder);
	return {
		db,
		writer: (name, given) => thread.write(name, given).then(unpack),
		attach: (dispatcher) => dispatcher.start(localQueue),
		async close() {
			await db.destroy();
			unpack(await thread.close());
			await worker.terminate();
		},
	};
}
