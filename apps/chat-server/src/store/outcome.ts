import { TreeFold } from "@fanmeter/events";
import type { Outcome } from "../api.js";
import { describeOutcome } from "../turn/outcome.js";
import type { Queries } from "./database.js";
import { readEvents } from "./read-events.js";
import { fromJson, type RunColumns } from "./tables.js";

/** How a finished run went. Release 0.1.0 stored none, so for its runs it is read from the journal. */
export async function readOutcome(db: Queries, run: RunColumns): Promise<Outcome> {
	const stored = fromJson(run.outcome);
	if (stored) return stored;
	const fold = new TreeFold();
	// Only a reply that was cut has text that no other event holds.
	const position = { runId: run.id, after: 0, skipDeltasTo: run.status === "completed" ? run.settled_seq : 0 };
	while (true) {
		const page = await readEvents(db, position);
		for (const { data } of page) fold.add(JSON.parse(data));
		const last = page.at(-1);
		if (!last || last.type === "run.finished") return describeOutcome(fold.tree());
		position.after = last.seq;
	}
}
