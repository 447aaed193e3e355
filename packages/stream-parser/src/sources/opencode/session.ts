import type { FinalStatus } from "@fanmeter/events";
import { MAIN, type Place } from "../facts.js";
import { asRow, asText, BadRowError, type Row } from "../json.js";
import { describeAgent, describeUnstored, hasTokens } from "../records.js";
import type { DocumentOutput } from "../source.js";
import { addParts, addStep, asMilliseconds, type Message, type Step } from "./parts.js";
import { readBill } from "./usage.js";
import { findUnlisted } from "./v2.js";

/** A session as OpenCode's API gives it, whether it comes from the database, from files or from an export. */
export function readSession(info: Row, messages: Message[], out: DocumentOutput): void {
	const createdAt = asMilliseconds(asRow(info.time).created);
	const place = { session: asText(info.id), thread: MAIN, time: createdAt };
	const unlisted = findUnlisted(info, messages);
	describeSession(info, place, unlisted === null, out);
	let upkeep: Step | null = null;
	let afterCompaction = false;
	let model: string | null = null;
	for (const message of messages) {
		const time = asMilliseconds(asRow(message.info.time).created);
		// A fork copies its original's messages under new ids, with their old times.
		if (time !== null && createdAt !== null && time < createdAt) continue;
		if (message.info.role === "user") addPrompt(message, { ...place, time }, out);
		if (message.info.role !== "assistant") continue;
		// A compaction in OpenCode 2 may name no model, and then uses the session's.
		model = asText(message.info.modelID) ?? model;
		const step = {
			id: String(message.info.id),
			place: { ...place, time },
			model,
			provider: asText(message.info.providerID),
			version: asText(message.info.version ?? info.version),
			afterCompaction,
			parts: [],
		};
		const isUnlisted = unlisted !== null && message.info.summary === true && !message.info.tokens;
		if (upkeep === null || isUnlisted) upkeep = { ...step, parts: [] };
		try {
			if (!isUnlisted) addReply(message, step, out);
		} catch (error) {
			if (!(error instanceof BadRowError)) throw error;
			out.skip(`in message ${step.id}, ${error.message}`);
		}
		afterCompaction = message.info.summary === true;
	}
	if (unlisted && upkeep) addUnlisted(unlisted, upkeep, out);
}

/** They stand as one request, with the model and the time of the last compaction, or else of the first reply. */
function addUnlisted(bill: Row, like: Step, out: DocumentOutput): void {
	const id = `${like.place.session}:unlisted`;
	const place = { ...like.place, thread: id };
	out.add(describeAgent(place, { agentId: id, agentType: "title or compaction", upkeep: true }));
	addStep({ ...like, id, place, afterCompaction: false }, bill, out);
}

function describeSession(info: Row, place: Place, lacksTitle: boolean, out: DocumentOutput): void {
	const parent = asText(info.parentID);
	const named = asText(info.title);
	const title = named === null || /^(New|Child) session - \d{4}-/.test(named) ? null : named;
	const details = { project: asText(info.directory), version: asText(info.version), parent };
	out.add({ kind: "session", place, ...details, title: parent === null ? title : null });
	if (parent !== null) {
		const [, description = title, agentType = null] = /^(.*) \(@(.+) subagent\)$/s.exec(title ?? "") ?? [];
		out.add(describeAgent(place, { agentType, description }));
	} else if (lacksTitle && title !== null && !/ \(fork #\d+\)$/.test(title)) out.add(describeUnstored(place, "title"));
}

function addPrompt({ parts }: Message, place: Place, out: DocumentOutput): void {
	const typed = parts.filter((part) => part.type === "text" && part.synthetic !== true);
	if (typed.length > 0) out.add({ kind: "prompt", place, text: typed.map((part) => asText(part.text)).join("\n") });
}

/** The message's own counts are its last step's, so they count only where no step is stored. */
function addReply({ info, parts }: Message, first: Step, out: DocumentOutput): void {
	let step = first;
	let finished = 0;
	let isOpen = false;
	for (const part of parts) {
		if (part.type === "step-start") isOpen = true;
		else if (part.type !== "step-finish") step.parts.push(part);
		else {
			addStep(step, part.tokens ? part : info, out);
			step = { ...first, id: part.tokens ? `${first.id}:${++finished}` : first.id, afterCompaction: false, parts: [] };
			isOpen = false;
		}
	}
	if (finished === 0 && hasTokens(readBill(info, step).usage)) addStep(step, info, out);
	else if (isOpen) addStep(step, null, out);
	// A call that the user made, as a shell command or a subtask, has no request.
	else addParts({ ...step, id: first.id }, out);

	const status = judgeEnding(info);
	if (status === null) return;
	const place = { ...first.place, time: asMilliseconds(asRow(info.time).completed) ?? first.place.time };
	const summary = asText(parts.findLast((part) => part.type === "text")?.text) ?? "";
	const error = asText(asRow(asRow(info.error).data).message);
	out.add({ kind: "end", place, agentId: MAIN, callId: null, status, summary, error });
}

function judgeEnding({ error, finish, summary }: Row): FinalStatus | null {
	if (error) return asRow(error).name === "MessageAbortedError" ? "cancelled" : "failed";
	if (finish === "length") return "limit";
	return finish === "stop" && summary !== true ? "completed" : null;
}
