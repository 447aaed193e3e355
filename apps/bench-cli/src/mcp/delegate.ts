import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type FanOutOptions, type FanOutResult, fanOut, openJournal } from "@fanmeter/delegation";
import type { RunEvent } from "@fanmeter/events";
import * as z from "zod";
import { RUNS_FOLDER } from "../history/data-folder.js";
import { fileTools } from "./file-tools.js";
import type { SharedBudget } from "./shared-budget.js";

const MAX_TASKS = 40;

const INSTRUCTIONS =
	"Do the task by reading and searching the project's files. Your answer goes to another model, which has not seen them. " +
	"Keep it short, give the path and line of each finding, and say what you could not find.";

export const inputSchema = z.object({
	context: z.string().optional().describe("What every task needs to know"),
	tasks: z
		.array(z.string().trim().min(1))
		.min(1)
		.max(MAX_TASKS)
		.describe("Each goes to a subagent of its own. Say what to find out, and what to report"),
});

export interface Setup extends Pick<FanOutOptions, "model" | "prices"> {
	root: string;
	budget: SharedBudget;
}

interface Watch {
	signal: AbortSignal;
	onEvent(event: RunEvent): void;
}

/** Runs one call's tasks within the shared budget, and records them. */
export async function delegate(
	{ context, tasks }: z.infer<typeof inputSchema>,
	{ root, budget, model, prices }: Setup,
	{ signal, onEvent }: Watch,
): Promise<FanOutResult> {
	const maxUsd = await budget.hold(signal);
	let spentUsd = 0;
	try {
		const runId = randomUUID();
		const file = await openJournal(join(RUNS_FOLDER, `${runId}.jsonl`));
		const journal = { append: (events: RunEvent[]) => file.journal.append(events.flatMap((one) => keep(one, root))) };
		const run = fanOut({
			model,
			prices,
			runId,
			signal,
			journal,
			context,
			instructions: INSTRUCTIONS,
			tasks: tasks.map((goal) => ({ goal })),
			tools: fileTools(root),
			limits: { maxUsd, maxDepth: 1 },
		});
		for await (const event of run) {
			// A call that was cut off counts as the most that it may have cost.
			if (event.type === "request.finished" || event.type === "request.aborted")
				spentUsd += (event.record?.cost_usd ?? 0) + (event.held_usd ?? 0);
			onEvent(event);
		}
		const result = await run.result;
		// Once the journal has failed, what the last calls cost is in no event.
		if (result.journalError) spentUsd = maxUsd;
		return result;
	} finally {
		budget.release(maxUsd, spentUsd);
	}
}

/** No run is resumed, so a reply's pieces are not needed beside the whole. */
function keep(event: RunEvent, project: string): RunEvent | [] {
	if (event.type === "text.delta" || event.type === "reasoning.delta") return [];
	return event.type === "run.started" ? { ...event, project } : event;
}
