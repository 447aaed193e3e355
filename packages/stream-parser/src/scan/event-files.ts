import { type RunEvent, runEventSchema } from "@fanmeter/events";
import { checkDepth, InputError } from "../limits.js";
import type { Source } from "./gather.js";
import { lostLines, type Warning } from "./warnings.js";

/** The runs in files of our own events. An event that two files hold counts once. */
export function readEventFiles(sources: Source[], warnings: Warning[]): RunEvent[][] {
	const runs = new Map<string, Map<number, RunEvent>>();
	for (const { path, digest } of sources) {
		const lost: { line: number; cause: string }[] = [];
		for (const { line, row } of digest?.events ?? []) {
			if (typeof row.schema_version === "number" && row.schema_version > 1) {
				const message = `${path}:${line} has events of version ${row.schema_version}. Upgrade fanmeter to read them.`;
				throw new InputError("bad_event", message);
			}
			const { data: event, error } = runEventSchema.safeParse(row);
			const issue = error?.issues[0];
			if (issue) lost.push({ line, cause: `its ${issue.path.join(".")} is wrong (${issue.message})` });
			if (!event) continue;
			if (event.type === "agent.spawned") checkDepth(event.depth);
			runs.set(event.run_id, (runs.get(event.run_id) ?? new Map()).set(event.seq, event));
		}
		warnings.push(...lostLines(path, lost));
	}
	return Array.from(runs.values(), (events) => [...events.values()].sort((a, b) => a.seq - b.seq));
}
