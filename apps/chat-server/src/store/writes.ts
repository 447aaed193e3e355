import { storeAppends } from "./append-events.js";
import { answerApproval } from "./approvals.js";
import { claimRun, parkRun, releaseRun } from "./claims.js";
import { createConversation, deleteConversation } from "./conversations.js";
import type { Database, Queries } from "./database.js";
import { storeCompacted } from "./history.js";
import { acceptMessage } from "./messages.js";
import { requestAgentStop, requestCancel } from "./runs.js";
import { firstToken, probeWrite } from "./settings.js";

/** Every change to the tables. Each takes and gives plain data, so that it can run whole on another thread. */
const WRITES = {
	acceptMessage,
	answerApproval,
	claimRun,
	createConversation,
	deleteConversation,
	firstToken,
	parkRun,
	probeWrite,
	releaseRun,
	requestAgentStop,
	requestCancel,
	storeAppends,
	storeCompacted,
};

type Bound<Write> = Write extends (database: Database, ...given: infer Given) => infer Result
	? (...given: Given) => Result
	: never;

export type WriteName = keyof typeof WRITES;
export type Writes = { [Name in WriteName]: Bound<(typeof WRITES)[Name]> };
export type Writer = (name: WriteName, given: unknown[]) => Promise<unknown>;

/** The tables as the server sees them: it reads `db`, and changes them only through `write`. */
export interface Store {
	db: Queries;
	write: Writes;
}

export function writerOn(database: Database): Writer {
	return (name, given) => Reflect.apply(WRITES[name], undefined, [database, ...given]);
}

export function writesThrough(writer: Writer): Writes {
	const names = Object.keys(WRITES) as WriteName[];
	return Object.fromEntries(names.map((name) => [name, (...given: unknown[]) => writer(name, given)])) as Writes;
}
