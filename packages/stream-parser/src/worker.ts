import { parentPort, workerData } from "node:worker_threads";
import { work } from "./scan/work-queue.js";

for (const done of work(workerData)) parentPort?.postMessage(done);
