import { MAIN } from "../sources/facts.js";
import { createThread, type SessionDigest } from "./digest.js";

/** Gives the main thread the copy of it that begins an upkeep agent's file. The main thread's own file may be gone. */
export function separateCopy(session: SessionDigest): void {
	const copier = session.links.find(({ followsCopy }) => followsCopy)?.agentId;
	const thread = session.threads.find(({ key }) => key === copier);
	if (!thread || session.threads.length > 1) return;
	const task = thread.arrivals.findLastIndex(({ kind, request_id }) => kind === "prompt" && request_id !== "");
	const border = thread.records.findIndex(({ request_id }) => request_id === thread.arrivals[task]?.request_id);
	if (border <= 0) return;
	const main = { ...createThread(MAIN), records: thread.records.splice(0, border), sharedIds: thread.sharedIds };
	const copied = new Set(main.records.map(({ request_id }) => request_id));
	for (const list of ["calls", "arrivals"] as const) {
		Object.assign(main, { [list]: thread[list].filter(({ request_id }) => copied.has(request_id)) });
		Object.assign(thread, { [list]: thread[list].filter(({ request_id }) => !copied.has(request_id)) });
	}
	for (const spawn of session.spawns) if (copied.has(spawn.requestId)) spawn.caller = MAIN;
	Object.assign(main, { caption: thread.caption, startedAt: thread.startedAt, endedAt: main.records.at(-1)?.time });
	Object.assign(thread, { caption: null, goalHash: null, startedAt: thread.arrivals[0]?.time ?? thread.startedAt });
	session.threads.push(main);
}
