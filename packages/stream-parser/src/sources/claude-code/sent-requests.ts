import { type Arrival, countBytes } from "@fanmeter/events";
import type { Place } from "../facts.js";
import { asRow, asRows, asText, type Row } from "../json.js";
import type { Output } from "../source.js";
import type { ThreadState } from "./threads.js";

type Parts = NonNullable<Arrival["parts"]>;

/** From 2.1.300 a transcript logs each request as it is sent, and each system prompt with its tools once. */
export interface SentRequests {
	/** Those that no reply has named yet. */
	open: Map<string | null, { time: number | null; effort: string | null; shape: string | null }>;
	shapes: Map<string | null, Parts>;
}

export function readSentRequest(row: Row, { time }: Place, { open }: SentRequests): void {
	const effort = asText(asRow(asRow(row.params).output_config).effort);
	open.set(asText(row.id), { time, effort, shape: asText(row.shapeHash) });
}

export function readShape(row: Row, { shapes }: SentRequests): void {
	const { system, tools } = asRow(row.shape);
	const loaded = asRows(tools).filter(({ defer_loading }) => defer_loading !== true);
	shapes.set(asText(row.shapeHash), [
		{ kind: "system", name: "system", bytes: countBytes(asRows(system).map(({ text }) => text)) },
		...loaded.map((tool) => ({ kind: "tool" as const, name: asText(tool.name) ?? "", bytes: countBytes(tool) })),
	]);
}

/** Marks a thread's next request with what was logged when it was sent. */
export function claimSentRequest(row: Row, place: Place, thread: ThreadState, log: SentRequests, out: Output): void {
	const id = asText(row.requestRef);
	const sent = log.open.get(id);
	if (!sent) return;
	log.open.delete(id);
	const { time, effort, shape } = sent;
	thread.marks = { ...thread.marks, ...(time !== null && { sent_at: time }), ...(effort !== null && { effort }) };
	const parts = shape === thread.shape ? undefined : log.shapes.get(shape);
	if (!parts) return;
	thread.shape = shape;
	const bytes = parts.reduce((sum, part) => sum + part.bytes, 0);
	out.add({ kind: "arrival", place: { ...place, time }, arrival: { kind: "shape", bytes, parts } });
}
