// Every write runs here whole, so that neither its statements nor its wait for the disk hold up a stream.
import { type MessagePort, parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Database } from "../store/database.js";
import { openSqlite } from "../store/sqlite.js";
import { writerOn } from "../store/writes.js";
import { pack, type WriterThread } from "./crossing.js";

const port = parentPort as MessagePort;
let database: Database;

async function open(folder: string): Promise<void> {
	database = await openSqlite(folder);
}

createBirpc<object, WriterThread>(
	{
		open: (folder) => pack(open(folder)),
		write: (name, given) => pack(writerOn(database)(name, given)),
		close: () => pack(database.close()),
	},
	{ post: (message) => port.postMessage(message), on: (listener) => port.on("message", listener) },
);
