import { asRow, asText, asTime, type Row } from "../lines/json.js";
import { textOf } from "./content.js";
import { type Fact, type Link, MAIN, type Place } from "./fact.js";
import { assistantFacts, promptFacts, userFacts } from "./messages.js";
import { readModelUsage } from "./usage.js";

/** Reads the rows of one transcript file, in order, in any release's layout. */
export class TranscriptRows {
	/** In 1.0 a subagent has no id: it is a chain of rows in the main file, named here by its first row. */
	readonly #chains = new Map<unknown, string>();
	readonly #fileAgent: string | null;

	/** `fileAgent` is the agent that the file is named for, if any. */
	constructor(fileAgent: string | null) {
		this.#fileAgent = fileAgent;
	}

	read(row: Row): Fact[] {
		const place = { session: asText(row.sessionId), thread: this.#threadOf(row), time: asTime(row.timestamp) };
		switch (row.type) {
			case "assistant":
			case "user":
				return messageFacts(row, place);
			case "progress":
				return progressFacts(row, place);
			case "attachment":
				return notificationFacts(asRow(row.attachment).prompt, place);
			case "queue-operation":
				return notificationFacts(row.content, place);
			case "cost-state":
				return [costState(row, place)];
			default:
				return [];
		}
	}

	#threadOf(row: Row): string {
		if (row.isSidechain !== true) return this.#fileAgent ?? MAIN;
		const agentId = asText(row.agentId) ?? this.#fileAgent;
		if (agentId !== null) return agentId;
		const chain = this.#chains.get(row.parentUuid) ?? asText(row.uuid) ?? "sidechain";
		this.#chains.set(row.uuid, chain);
		return chain;
	}
}

function messageFacts(row: Row, place: Place): Fact[] {
	const message = asRow(row.message);
	if (row.type === "user") return row.isMeta === true ? [] : userFacts(message, asRow(row.toolUseResult), place);
	if (row.isApiErrorMessage === true && message.model === "<synthetic>") {
		return [{ kind: "api-error", place, message: textOf(message.content) }];
	}
	return assistantFacts(message, place, asText(row.requestId) ?? asText(row.uuid));
}

/** Early 2.1 embeds a subagent's rows in its parent's file. */
function progressFacts(row: Row, outer: Place): Fact[] {
	const data = asRow(row.data);
	const inner = asRow(data.message);
	const link: Link = { agentId: asText(data.agentId), callId: asText(row.parentToolUseID) };
	const thread = link.agentId;
	if (thread === null || (inner.type !== "assistant" && inner.type !== "user")) return [];
	const place = { session: outer.session, thread, time: asTime(inner.timestamp) ?? outer.time };
	return [{ kind: "link", place, link }, ...messageFacts(inner, place)];
}

function notificationFacts(content: unknown, place: Place): Fact[] {
	return promptFacts(textOf(content), place).filter(({ kind }) => kind === "agent-end");
}

/** Claude Code guesses the price of a model that it does not know, and a guess is not passed on. */
function costState(row: Row, place: Place): Fact {
	const stated = readModelUsage(row.modelUsage);
	const totals = row.hasUnknownModelCost === true ? stated.map((total) => ({ ...total, cost_usd: null })) : stated;
	return { kind: "cost-state", place, totals, since: typeof row.startTime === "number" ? row.startTime : null };
}
