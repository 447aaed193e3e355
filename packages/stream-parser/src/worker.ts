import { parentPort, workerData } from "node:worker_threads";
import { work } from "./scan/work-queue.js";

await work(workerData, (batch) => parentPort?.postMessage(batch));
parentPort?.postMessage(null);
