import type { Halt } from "../run/stop.js";

export const DISCARDED: Halt = {
	status: "cancelled",
	error: "It started early, and its parent's reply was then cut or gave another task.",
	code: "discarded",
};
