import { promptTokens } from "@fanmeter/events";
import { formatCount, formatSeconds, plural } from "@fanmeter/metering/figures";
import { needsThinkingBudget } from "../calls/price-options.js";
import type { Model, ProviderOptions } from "../setup/sdk-types.js";
import type { Examination } from "./examination.js";
import { fail, skip } from "./finding.js";
import { newCode, Vault, WEAK_MODEL } from "./vault.js";

/** About 5,000 tokens, which is past the 4,096 that Ollama keeps by default. */
const FILLER = "This line is here to fill space. ".repeat(640);
/** A token for each word and full stop, which no tokenizer goes below. */
const FILLER_TOKENS = 8 * 640;

/** In order. Each gives what it saw, or throws a `Verdict`. */
export const CHECKS = {
	answer,
	"tool-call": toolCall,
	"nested-fan-out": nestedFanOut,
	reasoning,
	"long-prompt": longPrompt,
	abort,
	resume,
	bill,
};

async function answer(examination: Examination): Promise<string> {
	await examination.complete({ prompt: "Reply with the word ready." });
	return "The endpoint takes the key, knows the model, and streams.";
}

async function toolCall(examination: Examination): Promise<string> {
	const vault = new Vault();
	const { result } = await examination.complete({
		prompt: 'Look up "red", and reply with its code.',
		tools: vault.tools,
	});
	vault.expectIn(result.reply, 1);
	return "The model called a tool, and read its result.";
}

async function nestedFanOut(examination: Examination): Promise<string> {
	const vault = new Vault();
	const { result, tree } = await examination.complete({
		prompt: 'Look nothing up yourself. Delegate the goal "Get both codes" to one lead, and reply with the codes.',
		tools: vault.tools,
		limits: { maxDepth: 2 },
		agentTypes: {
			lead: {
				instructions:
					'Look nothing up yourself. In one call, delegate the goal "Look up {item}" to workers, with the items red and blue. Reply with their codes.',
			},
			worker: { instructions: "Look up your key, and reply with its code alone.", delegates: false },
		},
	});
	const workers = tree.agents.filter(({ depth }) => depth === 2).length;
	if (workers < 2) fail(`The model started ${workers} of the 2 subagents that were due at depth 2.`, WEAK_MODEL);
	vault.expectIn(result.reply, 2);
	return "Two subagents of a subagent worked, and their results reached the root.";
}

async function reasoning(examination: Examination): Promise<string> {
	const vault = new Vault();
	const { result, events } = await examination.complete({
		prompt:
			"Think first: work out the sum of the primes below 50, and look it up. Then look up the code that you get, and reply with both codes.",
		tools: vault.tools,
		providerOptions: askForReasoning(examination.model),
	});
	vault.expectIn(result.reply, 2);
	const replies = events.filter((event) => event.type === "request.finished").slice(0, -1);
	// Gemini hides its reasoning in a signature on the call.
	const isReasoning = ({ type, provider_metadata }: (typeof replies)[0]["content"][0]): boolean =>
		type === "reasoning" || Object.values(provider_metadata ?? {}).some((fields) => fields.thoughtSignature);
	if (!replies.some(({ content }) => content.some(isReasoning))) skip("The model showed no reasoning to send back.");
	return "The endpoint took its own reasoning back on later turns.";
}

function askForReasoning({ modelId }: Model): ProviderOptions {
	const thinking = needsThinkingBudget(modelId) ? { type: "enabled", budgetTokens: 1024 } : { type: "adaptive" };
	return {
		...(modelId.includes("claude") && { anthropic: { thinking } }),
		...(/^(gpt-[5-9]|o\d)/.test(modelId) && { openai: { reasoningEffort: "low" } }),
	};
}

async function longPrompt(examination: Examination): Promise<string> {
	if (!examination.model.provider.endsWith(".chat")) skip("Only compatible endpoints are known to cut prompts.");
	const findsCode = async (filler: string): Promise<boolean> => {
		const code = newCode();
		const prompt = `${code}\n${filler}\nReply with the code on the first line.`;
		return (await examination.complete({ prompt })).result.reply.includes(code);
	};
	if (!(await findsCode(FILLER))) {
		const counted = examination.events.findLast((event) => event.type === "request.finished")?.record;
		const tookAll = counted?.exact && promptTokens(counted.usage) >= FILLER_TOKENS;
		if (tookAll) fail("The endpoint counted the whole of a long prompt, and the model missed its start.", WEAK_MODEL);
		if (!(await findsCode(""))) fail("The model missed the start of a prompt, even of a short one.", WEAK_MODEL);
		fail(
			"The model did not see the start of a prompt of about 5,000 tokens.",
			"Raise the endpoint's context length. For Ollama, set OLLAMA_CONTEXT_LENGTH.",
		);
	}
	return "The model saw the start of a prompt of about 5,000 tokens.";
}

async function abort(examination: Examination): Promise<string> {
	const stop = new AbortController();
	let stoppedAt = 0;
	const { result } = await examination.attempt({ prompt: "Count from 1 to 200.", signal: stop.signal }, ({ type }) => {
		if (type !== "text.delta" || stop.signal.aborted) return;
		stoppedAt = Date.now();
		stop.abort();
	});
	if (result.status === "completed") skip("The reply came all at once, so there was nothing to stop.");
	if (!stop.signal.aborted) throw examination.explain(result);
	const seconds = formatSeconds((Date.now() - stoppedAt) / 1000);
	return `A reply was stopped in ${seconds}, and charged ${plural(result.usage.output_tokens, "output token")}.`;
}

async function resume(examination: Examination): Promise<string> {
	const vault = new Vault();
	const job = {
		prompt: 'Look up "green" once, and reply with its code.',
		tools: vault.tools,
		providerOptions: askForReasoning(examination.model),
	};
	const stored: string[] = [];
	const first = await examination.attempt({
		...job,
		journal: {
			async append(events) {
				stored.push(...events.map((event) => JSON.stringify(event)));
				if (events.some(({ type }) => type === "tool.finished")) throw new Error("The check ends the run here.");
			},
		},
	});
	if (!first.result.journalError && first.result.status !== "completed") throw examination.explain(first.result);
	// The next call is journalled with the result, and was never sent.
	const events = stored.map((line) => JSON.parse(line));
	const resumeFrom = events.slice(0, events.findIndex(({ type }) => type === "tool.finished") + 1 || undefined);
	const { result } = await examination.complete({ ...job, resumeFrom });
	vault.expectIn(result.reply, 1);
	return "A run that was ended after its tool call went on from its journal.";
}

async function bill(examination: Examination): Promise<string> {
	const records = examination.events.flatMap((event) => (event.type === "request.finished" ? [event.record] : []));
	const warnings = examination.events.flatMap((event) => (event.type === "warning" ? [event.code] : []));
	const share = `${records.filter(({ exact }) => !exact).length} of ${plural(records.length, "call")}`;
	if (warnings.includes("usage-missing") || warnings.includes("usage-distrusted"))
		fail(
			`The usage of ${share} was missing, or contradicted what was streamed.`,
			"Runs work, but their cost is an estimate. See whether the endpoint can be set to report usage.",
		);
	if (records.some(({ cost_usd }) => cost_usd === undefined))
		fail(
			`"${examination.model.modelId}" has no known price, so a limit in dollars cannot hold.`,
			"Give its prices (zero for a model of your own), or limit runs by tokens.",
		);
	if (warnings.includes("usage-corrected"))
		return `The usage of ${share} counted reasoning only in its total. The engine bills that as output.`;
	return `All ${formatCount(records.length)} whole calls reported usage that can be trusted, and have a price.`;
}
