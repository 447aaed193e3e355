import { parentPort, workerData } from "node:worker_threads";
import { createRepositoryFinder } from "./repositories.js";
import { type Batch, type TaskQueue, type Tools, workThrough } from "./tasks.js";

/** Makes this worker thread take a scan's tasks. `prepare` turns the scan's `recipe` into its `summarise`. */
export async function serveScan<Recipe>(prepare?: (recipe: Recipe) => Promise<Tools["summarise"]>): Promise<void> {
	const summarise = workerData === undefined ? undefined : await prepare?.(workerData);
	const tools: Tools = { summarise, serialises: "all", findRepository: createRepositoryFinder() };
	const deliver = (batch: Batch): void => {
		for (const [, { summary }] of batch) if (summary) summary.value = undefined;
		const digests = batch.flatMap(([, { reading }]) => (reading?.digests.buffer as ArrayBuffer | undefined) ?? []);
		parentPort?.postMessage(batch, digests);
	};
	parentPort?.on("message", async (queue: TaskQueue) => {
		await workThrough(queue, tools, deliver);
		parentPort?.postMessage(null);
	});
}
