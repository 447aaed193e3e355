import type { Input } from "@fanmeter/stream-parser/node";
import { earliestFirst, joinTraces, numberAgents } from "../trace/join.js";
import type { Trace } from "../trace/types.js";
import { Spool } from "./spool.js";
import { forEachTrace, type TraceOptions } from "./trace-files.js";

const LISTS = ["runs", "agents", "tool_calls", "requests", "critical_path"] as const;
type List = (typeof LISTS)[number];

/** A trace whose long lists lie on disk. */
export interface SpooledTrace {
	runs: number;
	/** All but the lists. */
	rest: Omit<Trace, List>;
	/** Each list in parts, one for each run. */
	lists: { name: List; parts: Iterable<object[]> }[];
}

interface Spooled {
	outline: Trace;
	lists: Record<List, () => object[]>;
}

/** `traceFiles` for a trace too large to hold. Its lists can be read only while `use` runs. */
export async function spoolTrace<Result>(
	inputs: Input[],
	options: TraceOptions,
	use: (trace: SpooledTrace) => Promise<Result>,
): Promise<Result> {
	const spool = new Spool();
	try {
		const all: Spooled[] = [];
		const warnings = await forEachTrace(inputs, options, (trace) => all.push(spoolRun(trace, spool)));
		all.sort((a, b) => earliestFirst(a.outline, b.outline));
		const { runs, agents, tool_calls, requests, critical_path, ...rest } = joinTraces(
			all.map(({ outline }) => outline),
		);
		return await use({
			runs: all.length,
			rest: { ...rest, warnings },
			lists: LISTS.map((name) => ({ name, parts: readParts(all, name) })),
		});
	} finally {
		spool.close();
	}
}

function spoolRun(trace: Trace, spool: Spool): Spooled {
	const runs = trace.runs.map((run) => ({ ...run, prompt: null, reply: null, approvals: undefined }));
	const put = (items: object[]): (() => object[]) => {
		const read = spool.put(Buffer.from(JSON.stringify(items)));
		return () => JSON.parse(read().toString());
	};
	return {
		outline: { ...trace, runs, agents: [], tool_calls: [], requests: [], critical_path: [] },
		lists: Object.fromEntries(LISTS.map((name) => [name, put(trace[name])])) as Spooled["lists"],
	};
}

function* readParts(all: Spooled[], name: List): Iterable<object[]> {
	for (const [index, { outline, lists }] of all.entries()) {
		const part = { ...outline, [name]: lists[name]() };
		yield (all.length > 1 ? numberAgents(part, index + 1) : part)[name];
	}
}
