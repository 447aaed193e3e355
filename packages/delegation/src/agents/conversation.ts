import type {
	LanguageModelV3Prompt,
	LanguageModelV3TextPart,
	LanguageModelV3ToolResultPart,
	SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { promptTokens } from "@fanmeter/events";
import { BLOCK_TOKENS, estimateTokens, FRAMING_TOKENS } from "../calls/tokens.js";
import { withFilesFor } from "../files/for-provider.js";
import { type FilePart, toResultItem } from "../files/read-file.js";
import type { Profile } from "../setup/profile.js";
import type { ToolResult } from "../tools/tool.js";
import type { Turn } from "./job.js";
import { measure } from "./measure.js";
import {
	hasReasoning,
	type Message,
	SUMMARISED,
	shortened,
	toAssistantParts,
	withoutReasoning,
} from "./prompt-parts.js";
import type { Reply, ToolCall } from "./reply.js";

export interface Brief {
	/** What siblings have in common, so it stands first. */
	shared?: string;
	context?: string;
	preloaded?: (LanguageModelV3TextPart | FilePart)[];
	turn: Turn | undefined;
	request: string | undefined;
	goal: string;
}

export interface CutTerms {
	room: number;
	/** No more than this, even of what the model has taken before. */
	ceiling: number;
	leastGain: number;
}

export interface Cut {
	/** How many messages the summary replaces. */
	at: number;
	/** How many replies stay. */
	keeps: number;
	fits: boolean;
}

const BREAKPOINT: SharedV3ProviderOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
const FORKED =
	"[fanmeter] The conversation above is your parent's, which has now delegated one part of its work to you. Do only that.";

/** One agent's messages, and how many tokens they come to. Between compactions it only grows, as signed reasoning demands. */
export class Conversation {
	/** No token is shorter than a byte. So the bound is the provider's last count, plus the bytes added since. */
	maxTokens: number;
	/** The same count, plus the likely size of what was added. */
	estimate: number;
	hasReplies = false;
	#messages: Message[] = [];
	#system: Message | undefined;
	/** The size of the system prompt and the tools. */
	#fixedBytes: number;
	readonly #profile: Profile;
	readonly #breakpoint: SharedV3ProviderOptions;
	readonly #marksPrefix: boolean;
	/** What opens the first job's message, and so outlives a compaction. */
	#opening: LanguageModelV3TextPart[] = [];
	#brief: Brief | undefined;
	#briefAt = 0;
	#lastSent = -1;
	#hasFiles = false;
	/** The messages up to the latest summary, or a brief that stands first. To summarise these alone gains nothing. */
	#headLength = 0;
	/** As things stood when the current turn began. A fork starts from there, since that much is in the cache. */
	#turn = { length: 0, maxTokens: 0, estimate: 0 };

	constructor(profile: Profile, sharesPrefix: boolean) {
		const { instructions, context, bytes, depth, model } = profile;
		this.#profile = profile;
		this.#fixedBytes = context ? bytes - Buffer.byteLength(context) : bytes;
		this.maxTokens = this.#fixedBytes + FRAMING_TOKENS;
		this.estimate = estimateTokens(this.#fixedBytes);
		this.#marksPrefix = sharesPrefix && depth > 0;
		this.#breakpoint = model.cacheControl ? { anthropic: { cacheControl: model.cacheControl } } : BREAKPOINT;
		if (context) this.#opening.push(this.#sharedText(context));
		if (!instructions.trim()) return;
		this.#system = { role: "system", content: instructions };
		if (this.#marksPrefix && !context) this.#system.providerOptions = this.#breakpoint;
	}

	/** As an application keeps them. */
	get messages(): Message[] {
		return structuredClone(this.#messages);
	}

	/** What the model was shown for its latest reply. */
	get shown(): Message[] {
		return structuredClone(this.#messages.slice(0, this.#turn.length));
	}

	/** Starts from this one's last prompt, or from its first `length` messages. */
	fork(profile: Profile, length = this.#turn.length): Conversation {
		// It marks no prefix of its own: with its parent's, that would be more breakpoints than Anthropic allows.
		const fork = new Conversation(profile, false);
		fork.#system = this.#system;
		fork.#hasFiles = this.#hasFiles;
		fork.#fixedBytes = this.#fixedBytes;
		fork.#messages = this.#messages.slice(0, length);
		fork.#lastSent = length - 1;
		// A parent that is a subagent has read the run's context already.
		if (this.#profile.depth > 0) fork.#opening = [];
		if (!profile.isUpkeep) fork.#opening.unshift(toText(`${FORKED}\n${profile.instructions}`));
		const isSameModel = profile.model.id === this.#profile.model.id;
		if (!isSameModel) fork.dropReasoning();
		if (!isSameModel || length !== this.#turn.length) fork.#recount();
		else ({ maxTokens: fork.maxTokens, estimate: fork.estimate } = this.#turn);
		return fork;
	}

	addEarlier(messages: readonly Message[]): void {
		for (const message of messages) this.#add(message);
	}

	addBrief(brief: Brief): void {
		if (brief.shared) this.#opening.push(this.#sharedText(brief.shared));
		const content: (LanguageModelV3TextPart | FilePart)[] = this.#brief ? [] : [...this.#opening];
		if (brief.context) content.push(toText(brief.context));
		if (brief.preloaded) content.push(...brief.preloaded);
		if (brief.turn) content.push(...brief.turn.files);
		if (brief.request) content.push(toText(brief.request));
		content.push(toText(brief.goal));
		this.#brief = brief;
		this.#briefAt = this.#messages.length;
		if (this.#briefAt === 0) this.#headLength = 1;
		this.#add({ role: "user", content });
		if (brief.turn) this.addEarlier(brief.turn.replies);
	}

	addText(role: "user" | "assistant", text: string): void {
		this.#add({ role, content: [toText(text)] });
	}

	beginTurn(): void {
		this.#turn = { length: this.#messages.length, maxTokens: this.maxTokens, estimate: this.estimate };
	}

	addReply(reply: Reply): void {
		const { usage, isCounted, wrapUp, providerParts } = reply;
		this.#lastSent = this.#messages.length - 1;
		if (wrapUp) this.addText("user", wrapUp.note);
		if (isCounted) {
			const counted = promptTokens(usage);
			this.maxTokens = this.#turn.maxTokens = counted;
			// A provider that runs tools reads the prompt again after each, and counts every reading.
			this.estimate = this.#turn.estimate = providerParts.length > 0 ? Math.min(counted, this.estimate) : counted;
		}
		this.hasReplies = true;
		// Reasoning can be billed again at its full length, though only a summary of it is shown.
		this.#add({ role: "assistant", content: toAssistantParts(reply) }, usage.output_tokens);
	}

	addResults(calls: ToolCall[], results: ToolResult[]): void {
		const content = results.map(({ output, isError, files }, index): LanguageModelV3ToolResultPart => {
			const { tool_call_id: toolCallId, name: toolName } = calls[index] as ToolCall;
			return {
				type: "tool-result",
				toolCallId,
				toolName,
				output: files
					? { type: "content", value: [{ type: "text", text: output }, ...files.map(toResultItem)] }
					: { type: isError ? "error-text" : "text", value: output },
			};
		});
		this.#add({ role: "tool", content });
		// Gemini wants all the results of one reply in one message, and some may be an earlier run's.
		const earlier = this.#messages.at(-2);
		if (earlier?.role === "tool")
			this.#messages.splice(-2, 2, { role: "tool", content: [...earlier.content, ...content] });
	}

	/** Says whether there was any. */
	dropReasoning(): boolean {
		if (!this.#messages.some(hasReasoning)) return false;
		this.#messages = this.#messages.map(withoutReasoning);
		return true;
	}

	/**
	 * Where a summary should end: before the last reply, or the last that `room` tokens reach if the model has yet to take
	 * so much. Where none is in reach, the nearest. Undefined if no cut would free `leastGain`.
	 */
	findCut({ room, ceiling, leastGain }: CutTerms): Cut | undefined {
		const sizes = this.#messages.map((message) => measure(message, this.#profile).estimate);
		const fixed = estimateTokens(this.#fixedBytes);
		const scale = this.estimate / sizes.reduce((sum, size) => sum + size, fixed);
		let before = 0;
		const places = this.#messages.map(({ role }, at) => {
			const tokens = (fixed + before) * scale;
			const place = { at, role, before, fits: tokens <= ceiling && (at <= this.#lastSent + 1 || tokens <= room) };
			before += sizes[at] as number;
			return place;
		});
		const gains = ({ at, before }: (typeof places)[number]): boolean =>
			at > this.#headLength && (before - measure(this.#restate(at, ""), this.#profile).estimate) * scale >= leastGain;
		const replies = places.filter(({ role }) => role === "assistant");
		const cut =
			replies.findLast((place) => place.fits && gains(place)) ??
			replies.find(gains) ??
			places.find((place) => place.at === this.#briefAt && gains(place));
		return cut && { at: cut.at, fits: cut.fits, keeps: replies.filter(({ at }) => at >= cut.at).length };
	}

	/** For the writer of a summary, when even the least that it must read is too much. */
	shorten(tokens: number): void {
		const fixed = estimateTokens(this.#fixedBytes);
		const share = Math.max(0, tokens - fixed) / (this.estimate - fixed);
		this.#messages = this.#messages.map((message) => shortened(withoutReasoning(message), share));
		this.#recount();
	}

	/** What follows the cut is kept, less its reasoning, whose signatures were bound to what is now gone. */
	compact(cut: number, summary: string): void {
		const head = [...this.#messages.slice(0, cut).filter(({ role }) => role === "system"), this.#restate(cut, summary)];
		this.#messages = [...head, ...this.#messages.slice(cut).map(withoutReasoning)];
		this.#briefAt = head.length + Math.max(-1, this.#briefAt - cut);
		this.#headLength = head.length;
		this.#lastSent = -1;
		this.#turn = { length: 0, maxTokens: 0, estimate: 0 };
		this.#recount();
	}

	/**
	 * Has a breakpoint at its end, and one where the last prompt ended, since the cache looks back only 20 blocks.
	 * With the two of a shared prefix, that makes the four that Anthropic allows.
	 */
	prompt(note: string | undefined): LanguageModelV3Prompt {
		const last = this.#profile.model.cacheControl ? -1 : this.#messages.length - 1;
		const prompt = this.#system ? [this.#system] : [];
		let index = 0;
		for (const message of this.#messages) {
			prompt.push(index === last || index === this.#lastSent ? this.#marked(message) : message);
			index++;
		}
		if (note) prompt.push({ role: "user", content: [toText(note)] });
		return this.#hasFiles ? withFilesFor(this.#profile.model.api, prompt) : prompt;
	}

	/** The summary, between the contexts and the task, which are too important to leave to it. */
	#restate(cut: number, summary: string): Message {
		const { context, turn, request, goal } = this.#brief as Brief;
		const isCut = this.#briefAt < cut;
		const hasOpening = !isCut && this.#messages[this.#briefAt]?.content[0] === this.#opening[0];
		const texts = [context, request, goal].flatMap((text) => (text ? toText(text) : []));
		const task = isCut ? [...(turn?.files ?? []), ...texts] : [];
		return {
			role: "user",
			content: [
				...(hasOpening ? [] : this.#opening),
				toText(`${SUMMARISED}
${summary}`),
				...task,
			],
		};
	}

	#add(message: Message, leastTokens = 0): void {
		const { bound, estimate, hasFiles } = measure(message, this.#profile);
		this.#hasFiles ||= hasFiles;
		const blocks = typeof message.content === "string" ? 1 : message.content.length;
		this.maxTokens += Math.max(bound, leastTokens) + blocks * BLOCK_TOKENS;
		this.estimate += Math.max(estimate, leastTokens);
		this.#messages.push(message);
	}

	#recount(): void {
		this.maxTokens = this.#fixedBytes + FRAMING_TOKENS;
		this.estimate = estimateTokens(this.#fixedBytes);
		this.addEarlier(this.#messages.splice(0));
	}

	#marked({ role, content, providerOptions }: Message): Message {
		const options = providerOptions ? { ...this.#breakpoint, ...providerOptions } : this.#breakpoint;
		return { role, content, providerOptions: options } as Message;
	}

	#sharedText(text: string): LanguageModelV3TextPart {
		return this.#marksPrefix ? { type: "text", text, providerOptions: this.#breakpoint } : toText(text);
	}
}

function toText(text: string): LanguageModelV3TextPart {
	return { type: "text", text };
}
