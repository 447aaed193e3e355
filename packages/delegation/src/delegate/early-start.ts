import { JSONParser, type ParsedElementInfo } from "@streamparser/json";
import type { Agent } from "../agents/agent.js";
import { type Reply, wasCutShort } from "../agents/reply.js";
import type { CallListener } from "../calls/response.js";
import { findTool } from "../tools/use-tool.js";
import { DELEGATE_TASK } from "./definition.js";
import { Delegation } from "./delegation.js";
import { findStrayType, type Request, readRequest, type Task } from "./input.js";
import { keepBackForAnswer } from "./results.js";

/** A call to `delegate_task` that is being written. */
interface Draft {
	streamedId: string;
	parser: JSONParser | undefined;
	/** What stands before the list. */
	fields: Record<string, unknown>;
	ready: { task: Task; context: string | undefined }[];
	hasList: boolean;
	begun?: { callId: string; delegation: Delegation };
}

/** A reply that ends within this time gains nothing from a start that may have to be taken back. */
const GRACE_MS = 25;

/** Starts children while their parent still writes the reply that delegates to them. It lasts for one turn. */
export class EarlyStart implements CallListener {
	/** The end of the children that were discarded, which their parent must not go on without. */
	discarding: Promise<unknown> | undefined;
	readonly #parent: Agent;
	#requestId = "";
	#drafts: Draft[] = [];
	#started = 0;
	/** A call that must run alone came first, and the children may depend on what it does. */
	#isBehindTool = false;
	#timer: NodeJS.Timeout | undefined;

	static suits({ profile, run, confirmed }: Agent): boolean {
		return profile.delegates && run.startsEarly && !confirmed;
	}

	constructor(parent: Agent) {
		this.#parent = parent;
	}

	listen(requestId: string): void {
		this.#requestId = requestId;
		this.#drafts = [];
		this.#isBehindTool = false;
	}

	onCall(streamedId: string, name: string): void {
		const tool = findTool(this.#parent, name);
		this.#isBehindTool ||= tool !== undefined && !tool.given.parallel;
		// A provider that gives two calls one id leaves no way to tell their arguments apart.
		const twin = this.#drafts.find((draft) => draft.streamedId === streamedId);
		if (twin) twin.parser = undefined;
		if (name !== DELEGATE_TASK || twin || this.#isBehindTool || !this.#parent.run.startsEarly) return;
		const parser = new JSONParser({ paths: ["$.*", "$.items.*", "$.tasks.*"] });
		const draft: Draft = { streamedId, parser, fields: {}, ready: [], hasList: false };
		parser.onValue = (element) => this.#take(draft, element);
		parser.onError = () => giveUp(draft);
		this.#drafts.push(draft);
	}

	onArguments(streamedId: string, text: string): void {
		this.#drafts.find((draft) => draft.streamedId === streamedId)?.parser?.write(text);
	}

	/** The id that a call's children were spawned under, if it has any. It is given once. */
	claimed(streamedId: string): string | undefined {
		const draft = this.#drafts.find((each) => each.begun && each.streamedId === streamedId);
		if (draft) draft.streamedId = "\0";
		return draft?.begun?.callId;
	}

	begun(callId: string): Delegation | undefined {
		return this.#drafts.find(({ begun }) => begun?.callId === callId)?.begun?.delegation;
	}

	/** Keeps the children whose tasks the whole reply gives. Gives the ids of the others, which it stops. */
	keepFor(reply: Reply): string[] {
		return this.#settle((callId) => {
			const call = reply.calls.find(({ tool_call_id }) => tool_call_id === callId);
			return call && !wasCutShort(reply, call) ? this.#read(call.input) : undefined;
		});
	}

	discardAll(): void {
		this.#settle(() => undefined);
	}

	#settle(findRequest: (callId: string) => Request | undefined): string[] {
		clearTimeout(this.#timer);
		this.#timer = undefined;
		const discarded = this.#drafts.flatMap((draft) => {
			if (!draft.begun) return [];
			const { callId, delegation } = draft.begun;
			const request = findRequest(callId);
			if (!request) draft.begun = undefined;
			return delegation.discardUnless(request);
		});
		if (discarded.length === 0) return [];
		this.#parent.run.startsEarly = false;
		this.discarding = Promise.all(discarded.map(({ ended }) => ended));
		return discarded.map(({ id }) => id);
	}

	#take(draft: Draft, { key, value, stack }: ParsedElementInfo): void {
		if (!draft.parser || key === "direct" || (stack.length === 1 && (key === "items" || key === "tasks"))) return;
		if (stack.length === 1) {
			// A field after the list changes the tasks that were read without it.
			if (draft.hasList) giveUp(draft);
			else draft.fields[key as string] = value;
			return;
		}
		draft.hasList = true;
		const request = typeof key === "number" && this.#read({ ...draft.fields, [stack[1]?.key as string]: [value] });
		// A background task holds nobody up, so it has nothing to gain.
		if (request && !request.tasks[0]?.isBackground) {
			draft.ready.push({ task: { ...(request.tasks[0] as Task), index: key as number }, context: request.context });
			this.#timer ??= setTimeout(() => this.#startReady(), GRACE_MS);
		} else giveUp(draft);
	}

	#read(input: unknown): Request | undefined {
		const request = readRequest(input);
		return typeof request === "string" || findStrayType(request.tasks, this.#parent.run.settings.agentTypes)
			? undefined
			: request;
	}

	#startReady(): void {
		this.#timer = undefined;
		const parent = this.#parent;
		const { run } = parent;
		for (const draft of this.#drafts) {
			for (const { task, context } of draft.ready.splice(0)) {
				// Should the reply be cut, there must be agents left to do these tasks again.
				const hasRoom = run.tally.agents + this.#started + 2 <= run.settings.limits.maxAgents;
				if (!hasRoom || !run.startsEarly || parent.stop.reason) return;
				draft.begun ??= this.#begin(draft.streamedId);
				keepBackForAnswer(parent, ++this.#started, this.#drafts.length);
				draft.begun.delegation.startEarly(task, context);
			}
		}
	}

	#begin(streamedId: string): NonNullable<Draft["begun"]> {
		const callId = this.#parent.run.claimCallId(streamedId);
		return { callId, delegation: new Delegation(this.#parent, { requestId: this.#requestId, callId }) };
	}
}

function giveUp(draft: Draft): void {
	draft.parser = undefined;
	draft.ready = [];
}
