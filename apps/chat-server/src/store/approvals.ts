import type { Answer } from "../api.js";
import { Refusal } from "../errors.js";
import type { Database, Queries } from "./database.js";
import { ownRun } from "./runs.js";
import { fromJson, toJson } from "./tables.js";

/** Stores a user's yes or no to a tool call. The first answer stands, and giving it again is harmless. */
export function answerApproval(database: Database, user: string, runId: string, answer: Answer): Promise<void> {
	return database.forUser(user, async (trx) => {
		const run = await ownRun(trx, user, runId);
		const earlier = (await readAnswers(trx, runId)).find(({ tool_call_id }) => tool_call_id === answer.tool_call_id);
		if (earlier?.approved === answer.approved) return;
		if (earlier)
			throw new Refusal("not_waiting", `This call was already ${earlier.approved ? "approved" : "refused"}.`);
		if (!fromJson(run.approvals)?.some(({ tool_call_id }) => tool_call_id === answer.tool_call_id)) {
			throw new Refusal("not_waiting", "This run is not waiting for an answer about that call.");
		}
		await trx
			.insertInto("answers")
			.values({ run_id: runId, tool_call_id: toJson(answer.tool_call_id), answer: toJson(answer) })
			.execute();
		await trx.updateTable("runs").set({ parked: 0 }).where("id", "=", runId).execute();
	});
}

export async function readAnswers(db: Queries, runId: string): Promise<Answer[]> {
	const rows = await db.selectFrom("answers").select("answer").where("run_id", "=", runId).execute();
	return rows.map(({ answer }) => JSON.parse(answer));
}
