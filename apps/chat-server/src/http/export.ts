import type { FastifyReply } from "fastify";
import * as z from "zod";
import { readJournal } from "../store/read-events.js";
import type { RunRow } from "../store/tables.js";
import type { Context } from "./context.js";

const JSON_LINES = "application/jsonl";

export const EXPORT_RESPONSE = {
	description: "One event a line, as `fanmeter trace` and `fanmeter meter` read them",
	content: { [JSON_LINES]: { schema: z.string() } },
};

export function sendExport(
	{ store, streams }: Context,
	reply: FastifyReply,
	name: string,
	runs: Pick<RunRow, "id" | "last_seq">[],
): Promise<void> {
	const stream = streams.open(reply);
	async function* lines(): AsyncGenerator<string> {
		for (const run of runs) {
			for await (const page of readJournal(store.db, run)) {
				stream.signal.throwIfAborted();
				yield page.map(({ data }) => `${data}\n`).join("");
			}
		}
	}
	return stream.send(lines(), {
		"content-type": `${JSON_LINES}; charset=utf-8`,
		"content-disposition": `attachment; filename="${name}.jsonl"`,
	});
}
