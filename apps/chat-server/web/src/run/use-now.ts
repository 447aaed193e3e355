import { useReducer } from "react";
import { useInterval } from "usehooks-ts";
import { useClient, useConnected } from "../api/queries.js";

/** The server's time, anew every so often. It stands still without a connection, when nothing is known to go on. */
export function useNow(everyMs: number | null): number {
	const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
	useInterval(tick, useConnected() ? everyMs : null);
	return useClient().now();
}
