import { foldEvents, type RunTree, TreeFold } from "@fanmeter/events";
import type { Outcome } from "../api.js";
import { describeOutcome } from "../turn/outcome.js";
import type { Queries } from "./database.js";
import { readEvents } from "./read-events.js";
import { fromJson, type RunColumns } from "./tables.js";

/** How a finished run went. What an earlier release did not store of that is read from the journal. */
export async function readOutcome(db: Queries, run: RunColumns): Promise<Outcome> {
	const stored = fromJson(run.outcome);
	if (stored?.actions) return stored;
	// Reading every old turn's journal would slow each listing, to say little of one that completed.
	if (stored && run.status === "completed") return { ...describeOutcome(foldEvents([])), ...stored };
	// Only a reply that was cut has text that no other event holds.
	const tree = await readTree(db, run, { withCutText: run.status !== "completed" });
	return { ...describeOutcome(tree), ...stored };
}

/** Of a finished run. */
export async function readTree(db: Queries, run: RunColumns, { withCutText = false } = {}): Promise<RunTree> {
	const fold = new TreeFold();
	const position = { runId: run.id, after: 0, skipDeltasTo: withCutText ? 0 : run.settled_seq };
	while (true) {
		const page = await readEvents(db, position);
		for (const { data } of page) fold.add(JSON.parse(data));
		const last = page.at(-1);
		if (!last || last.type === "run.finished") return fold.tree();
		position.after = last.seq;
	}
}
