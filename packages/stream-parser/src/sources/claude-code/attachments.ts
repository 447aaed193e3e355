import { type Arrival, countBytes } from "@fanmeter/events";
import { measure } from "../../picker/view.js";
import { MAIN, type Place } from "../facts.js";
import { asRow, asRows, asText, type Row } from "../json.js";
import { measureContent } from "../sizes.js";
import type { Output } from "../source.js";
import type { Threads } from "./threads.js";
import { joinText, readNotification } from "./user-rows.js";

/** Text that the client adds once a thread. */
const PREAMBLES = new Set(["agent_listing_delta", "skill_listing", "deferred_tools_delta", "mcp_instructions_delta"]);
/** The client's own notes, which the model is not sent. */
const UNSENT = new Set([
	"prompt_snapshot",
	"max_turns_reached",
	"hook_success",
	"hook_cancelled",
	"command_permissions",
]);

/** What the client added to the conversation. New releases also store it as it was sent, in `rendered`. */
export function readAttachment(row: Row, place: Place, threads: Threads, out: Output): void {
	const attachment = asRow(row.attachment);
	const name = asText(attachment.type) ?? "attachment";
	const isNotice = readNotification(joinText(attachment.prompt), place, out);
	const rendered = asRows(row.rendered).reduce((sum, part) => sum + measureContent(part, "content"), 0);
	const bytes = rendered || (UNSENT.has(name) ? 0 : measure(row, "attachment"));
	if (bytes === 0) return;
	const parts = listParts(name, attachment, bytes);
	const isTyped = name === "queued_command" && !isNotice;
	const told = isTyped ? ({ kind: "prompt" } as const) : ({ kind: "injected", name } as const);
	out.add({ kind: "arrival", place, arrival: { bytes, parts: parts.length > 0 ? parts : undefined, ...told } });
	const thread = place.thread === MAIN ? undefined : threads.get(place.thread);
	if (!thread?.reply || !PREAMBLES.has(name) || rendered === 0) return;
	thread.marks = { ...thread.marks, preamble_bytes: (thread.marks?.preamble_bytes ?? 0) + rendered };
}

function listParts(type: string, attachment: Row, bytes: number): NonNullable<Arrival["parts"]> {
	if (type === "nested_memory") return [{ kind: "memory", name: asText(attachment.path) ?? "", bytes }];
	if (type === "instructions") {
		return asRows(attachment.files).map(({ path, content }) => {
			return { kind: "memory", name: asText(path) ?? "", bytes: countBytes(content) };
		});
	}
	if (type !== "skill_listing") return [];
	// The listing has a "- name: description" for each skill.
	const entries = (asText(attachment.content) ?? "").split(/^(?=- )/m);
	const sizes = new Map(entries.map((entry) => [/^- (\S+?)(?:: |\s*$)/.exec(entry)?.[1], countBytes(entry)]));
	const { names } = attachment;
	const listed = (Array.isArray(names) ? names : [...sizes.keys()]).flatMap((name) => asText(name) ?? []);
	return listed.map((name) => ({ kind: "skill", name, bytes: sizes.get(name) ?? Math.round(bytes / listed.length) }));
}
