import pRetry from "p-retry";
import { isOutage } from "./database.js";

/** Waits out the database's absence, however long, unless `signal` aborts. */
export function untilReachable<Result>(query: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
	const shouldRetry = ({ error }: { error: Error }): boolean => isOutage(error);
	return pRetry(query, { shouldRetry, retries: Infinity, minTimeout: 50, maxTimeout: 500, randomize: true, signal });
}
