import { groupBy, promptTokens, type RunEvent } from "@fanmeter/events";
import { estimateTokens } from "../calls/tokens.js";

/** The mean over the tasks that agents of one type have answered. */
export interface Measured {
	seconds: number;
	calls: number;
	/** What a task adds to its agent's conversation. */
	tokens: number;
	/** What a fresh agent reads that a sibling reads too, and a packed one would remember. */
	repeatedTokens: number;
}

interface Child {
	runId: string;
	type: string;
	tasks: number;
	isDone: boolean;
	ms: number;
	requestStart: number | null;
	requests: Set<string>;
	/** Of its first prompt that was counted, and of its whole conversation since. */
	firstTokens: number | undefined;
	lastTokens: number;
	/** What its first prompt holds of its own task. */
	briefBytes: number;
	/** The tool calls that it chose, by id. `what` is the same for any agent that makes the same call. */
	calls: Map<string, { what: string; requestId: string; bytes: number }>;
}

/** What `pack: "auto"` learns from the events of children: this run's, and those of earlier runs and histories. */
export class Measurements {
	readonly #children = new Map<string, Child>();

	add(event: RunEvent): void {
		const key = `${event.run_id} ${event.agent_id}`;
		if (event.type === "agent.spawned" && event.parent_id !== null && event.origin !== "upkeep") {
			const { run_id: runId, agent_type: type, task_indexes: { length: tasks } = [0], goal } = event;
			const counts = {
				ms: 0,
				requestStart: null,
				firstTokens: undefined,
				lastTokens: 0,
				briefBytes: goal.length / tasks,
			};
			this.#children.set(key, { runId, type, tasks, isDone: false, ...counts, requests: new Set(), calls: new Map() });
		}
		const child = this.#children.get(key);
		if (child) follow(child, event);
	}

	mean(type: string): Measured | undefined {
		const done = [...this.#children.values()].filter((child) => child.type === type && child.isDone);
		if (done.length === 0) return undefined;
		const runs = [...groupBy(done, ({ runId }) => runId).values()];
		// A child that had no sibling does not show what siblings would repeat.
		const repeats = runs.filter(({ length }) => length > 1).flatMap(countRepeated);
		const repeatedTokens = sum(repeats.map(({ tokens }) => tokens)) / Math.max(1, repeats.length);
		const repeatedTurns = sum(repeats.map(({ turns }) => turns)) / Math.max(1, repeats.length);
		const ownTurns = ({ requests }: Child): number => Math.max(1, requests.size - repeatedTurns);
		const perTask = (of: (child: Child) => number): number => sum(done.map(of)) / sum(done.map(({ tasks }) => tasks));
		return {
			seconds: perTask((child) => ((child.ms / 1000) * ownTurns(child)) / child.requests.size),
			calls: perTask(ownTurns),
			tokens: perTask((child) => Math.max(0, growth(child) - repeatedTokens) + estimateTokens(child.briefBytes)),
			repeatedTokens,
		};
	}
}

function follow(child: Child, event: RunEvent): void {
	switch (event.type) {
		case "request.started":
			child.requestStart = event.time;
			break;
		case "request.finished": {
			const { usage } = event.record;
			if (event.time !== null && child.requestStart !== null) child.ms += event.time - child.requestStart;
			child.requestStart = event.time;
			child.requests.add(event.request_id);
			child.firstTokens ??= promptTokens(usage);
			child.lastTokens = Math.max(child.lastTokens, promptTokens(usage) + usage.output_tokens);
			break;
		}
		case "tool.called":
			if (!event.preloaded)
				child.calls.set(event.tool_call_id, {
					what: event.name + JSON.stringify(event.input),
					requestId: event.request_id,
					bytes: 0,
				});
			break;
		case "tool.finished": {
			const call = child.calls.get(event.tool_call_id);
			if (call && !event.is_error) call.bytes = Buffer.byteLength(event.output);
			else if (child.firstTokens === undefined) child.briefBytes += Buffer.byteLength(event.output);
			break;
		}
		case "agent.finished":
			child.isDone = event.status === "completed" && child.requests.size > 0;
	}
}

/** For each of these siblings, the results that another of them fetched too, and the turns that went on those alone. */
function countRepeated(siblings: Child[]): { tokens: number; turns: number }[] {
	const callers = groupBy(
		siblings.flatMap(({ calls }) => [...new Set(Array.from(calls.values(), ({ what }) => what))]),
		(what) => what,
	);
	return siblings.map((child) => {
		const calls = [...child.calls.values()];
		const isRepeated = ({ what }: { what: string }): boolean => (callers.get(what)?.length ?? 0) > 1;
		const repeated = sum(calls.filter(isRepeated).map(({ bytes }) => bytes));
		const turns = [...groupBy(calls, ({ requestId }) => requestId).values()].filter((made) => made.every(isRepeated));
		const share = repeated / Math.max(1, sum(calls.map(({ bytes }) => bytes)));
		return { tokens: Math.min(estimateTokens(repeated), share * growth(child)), turns: turns.length };
	});
}

function growth({ firstTokens = 0, lastTokens }: Child): number {
	return lastTokens - firstTokens;
}

function sum(values: number[]): number {
	return values.reduce((total, value) => total + value, 0);
}
