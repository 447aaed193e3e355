import { parentPort, workerData } from "node:worker_threads";
import { work } from "./scan/work-queue.js";

parentPort?.postMessage(work(workerData));
