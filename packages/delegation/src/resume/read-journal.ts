import { type RunEvent, runEventSchema } from "@fanmeter/events";
import type { Tally } from "../run/tally.js";
import { describeIssues, SetupError } from "../setup/error.js";
import { type Past, remember } from "./past.js";

export function readJournal(stored: readonly unknown[], tally: Tally): Past {
	const past: Past = {
		agents: new Map(),
		toolCalls: new Map(),
		approvals: new Map(),
		callIds: new Set(),
		unreadMessages: new Map(),
		sentMessages: new Set(),
		openRequests: new Map(),
		elapsedMs: 0,
	};
	let lastTime: number | null = null;
	for (const [index, value] of stored.entries()) {
		const event = check(value, index, past);
		const wasDown = event.type === "warning" && event.code === "resumed";
		if (lastTime !== null && event.time !== null && !wasDown) past.elapsedMs += Math.max(0, event.time - lastTime);
		const isPaused: boolean = event.type === "run.paused" || (event.type === "message.sent" && lastTime === null);
		lastTime = isPaused ? null : event.time;
		tally.add(event);
		remember(past, event);
	}
	return past;
}

function check(value: unknown, index: number, { started }: Past): RunEvent {
	const refuse = (problem: string): SetupError =>
		new SetupError(
			"invalid_journal",
			`Cannot resume: resumeFrom[${index}] ${problem}. Pass every event of one run, parsed and in order.`,
		);
	const { data: event, error } = runEventSchema.safeParse(value);
	if (!event) throw refuse(`is not an event (${describeIssues(error)})`);
	if (event.seq !== index + 1) throw refuse(`has seq ${event.seq} where ${index + 1} was due`);
	if (started && event.run_id !== started.run_id) throw refuse("belongs to another run");
	if (!started && (event.type !== "run.started" || event.source !== "engine")) {
		throw refuse("is not the run.started of a run by this engine");
	}
	return event;
}
