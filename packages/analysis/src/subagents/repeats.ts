import { groupBy, type Session, type ToolCall } from "@fanmeter/events";
import { cacheLifetimeMs, cachePolicy, promptUsd } from "@fanmeter/metering";
import type { Thread } from "../advice/replay/threads.js";
import { total } from "../advice/sums.js";
import { describeCall } from "../causes/describe-call.js";
import { type FileRead, findRepeatedReads, listReads } from "../causes/reads.js";

/** A text that several children of one parent each read. Dollars are null without a price. */
export interface Repeat {
	/** The same for the same text in another session. A Session has no text, so a name and a size stand for it. */
	key: string;
	kind: "file" | "search";
	/** Each reader's path for it, or the tool that searched. */
	paths: string[];
	call_ids: string[];
	tokens: number;
	siblings: number;
	/** What the readers paid to write it to the cache and carry it afterwards. */
	paid_usd: number | null;
	/** What all the siblings would have paid to have it from the start. */
	shared_usd: number | null;
	edited: boolean;
}

export function findRepeats({ agents, project }: Session, subagents: Thread[]): Repeat[] {
	let edited: Set<string> | undefined;
	const isEdited = ({ file }: FileRead): boolean => {
		const actions = () => agents.flatMap(({ calls }) => calls.map((call) => describeCall(call, project)));
		edited ??= new Set(actions().flatMap(({ kind, files }) => (kind === "edit" ? files : [])));
		return edited.has(file);
	};
	return [...groupBy(subagents, ({ agent }) => agent.parent_id).values()].flatMap((siblings) => {
		const repeated = siblings.length > 1 ? findRepeatedReads(siblings.map(listTexts), nameText) : [];
		const isPriced = siblings.every(({ priced }) => priced);
		const usdPerToken = repeated.length > 0 ? priceSharing(siblings) : 0;
		return repeated.map(({ tokens, reads }): Repeat => {
			const first = reads[0] as FileRead;
			const isSearch = first.span.action?.kind === "search";
			return {
				key: nameText(first),
				kind: isSearch ? "search" : "file",
				paths: reads.map(({ file, span }) => (isSearch ? (span.name ?? "") : file)),
				call_ids: reads.map(({ span }) => (span.call as ToolCall).id),
				tokens,
				siblings: siblings.length,
				paid_usd: isPriced ? total(reads, (read) => (read.cost_usd * tokens) / read.tokens) : null,
				shared_usd: isPriced ? tokens * usdPerToken : null,
				edited: reads.some(isEdited),
			};
		});
	});
}

/** The results that are one whole text: of a search, or of a read of one file. */
function listTexts({ spans }: Thread): FileRead[] {
	const whole = spans.filter(({ call, tokens }) => call?.result_bytes && !call.is_error && tokens > 0);
	const searches = whole
		.filter(({ action }) => action?.kind === "search")
		.map((span) => {
			const { name, command, paths, input_bytes } = span.call as ToolCall;
			const file = `${name} ${command ?? paths} ${input_bytes}`;
			return { file, tokens: span.tokens, cost_usd: span.cost_usd, span };
		});
	return [...listReads(whole.filter(({ action }) => action?.files.length === 1)), ...searches];
}

/** Agents in separate worktrees know one file by different paths, and different lines of it differ in size. */
function nameText({ file, span }: FileRead): string {
	return `${span.action?.kind === "search" ? file : file.replace(/^.*[\\/]/, "")}\n${span.call?.result_bytes}`;
}

/** What a token in every sibling's first prompt costs. One writes it unless another like it has left it in the cache. */
function priceSharing(siblings: Thread[]): number {
	const warmUntil = new Map<string, number>();
	return total(siblings, ({ agent, steps }) => {
		const [first] = steps;
		if (!first?.rates) return 0;
		const { rates, lifetime, record } = first;
		const prefix = `${agent.agent_type} ${record.model}`;
		const isWarm = (agent.started_at ?? 0) < (warmUntil.get(prefix) ?? -Infinity);
		const expiry = (agent.ended_at ?? Infinity) + cacheLifetimeMs(cachePolicy(record.model), lifetime);
		warmUntil.set(prefix, Math.max(expiry, warmUntil.get(prefix) ?? expiry));
		return promptUsd({ tokens: steps.length, read: steps.length - (isWarm ? 0 : 1) }, rates, lifetime);
	});
}
