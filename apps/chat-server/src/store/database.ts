import type { Kysely, RawBuilder } from "kysely";
import type { Tables } from "./tables.js";

export type Queries = Kysely<Tables>;
export type ColumnTypes<Row> = Record<keyof Row & string, "text" | "integer" | "bigint" | "double precision">;

/** All that differs between SQLite and PostgreSQL. Every query is written once, against this. */
export interface Database {
	db: Queries;
	/** A transaction that no other one for the same user overlaps, on any server. */
	forUser<Result>(user: string, work: (trx: Queries) => Promise<Result>): Promise<Result>;
	/** Any number of rows as one parameter, to select from under the name `batch`. */
	batch<Row>(rows: Row[], columns: ColumnTypes<Row>): RawBuilder<unknown>;
	/** Ends a select, to hold the rows of `runs` that it finds until the transaction ends. */
	lockRuns: RawBuilder<unknown>;
	/** Tells the other servers, once `trx` commits. */
	announce(trx: Queries, notice: Notice): Promise<void>;
	/** Takes what was deleted out of the files, as far as the database lets its user. */
	eraseDeleted(): Promise<void>;
	close(): Promise<void>;
}

/** The events of a run with a seq above `after`, up to and including `last`. */
export interface Range {
	run_id: string;
	after: number;
	last: number;
}

export type Notice = { stored: Range[] } | { cancelled: string };

// Socket errors; PostgreSQL's classes for connections, rollbacks, resources and shutdown; SQLite's for locks and disks.
const OUTAGE_CODE =
	/^(E(CONN|HOST|NET|PIPE|TIMEDOUT|NOTFOUND|NOENT|AI_AGAIN)|08|40|53|57P|58030|25P03|25006|SQLITE_(BUSY|FULL|IOERR))/;
// node-postgres gives these no code.
const OUTAGE_MESSAGE = /^(Connection terminated|timeout exceeded when trying to connect|Client .* is not queryable)/;

function hasCode(error: unknown, pattern: RegExp): boolean {
	return error instanceof Error && "code" in error && pattern.test(String(error.code));
}

export const isDiskFull = (error: unknown): boolean => hasCode(error, /^(SQLITE_FULL|53100)$/);
export const isDiskFailing = (error: unknown): boolean => hasCode(error, /^(SQLITE_IOERR|58030)/);

/** Whether the same query may well work later. */
export function isOutage(error: unknown): boolean {
	return hasCode(error, OUTAGE_CODE) || (error instanceof Error && OUTAGE_MESSAGE.test(error.message));
}
