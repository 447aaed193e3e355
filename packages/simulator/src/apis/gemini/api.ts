import { refuse } from "../../api-error.js";
import { cachedPart } from "../../billing/prefixes.js";
import { parseBody } from "../../request/body.js";
import { readConversation } from "../../request/conversation.js";
import type { Api, Call, Incoming } from "../api.js";
import { checkThoughtSignatures, GEMINI_LIMITS, googleErrorBody, googleTooLong, type SignedTurn } from "../google.js";
import { type Content, geminiSchema, joinText } from "./body.js";
import { streamContent, wholeContent } from "./wire.js";

export const GEMINI_PATH = /^\/v1beta\/models\/([^/:]+):(streamG|g)enerateContent$/;

/** Gemini's own API. */
export const geminiApi: Api = {
	name: "gemini",
	idPrefixes: { response: "gen_sim_", toolCall: "call_sim_" },
	read,
	errorBody: googleErrorBody,
	tooLong: googleTooLong,
};

function read({ json, path }: Incoming): Call {
	const [, model = "", verb] = GEMINI_PATH.exec(path) ?? [];
	const { contents, systemInstruction, tools, generationConfig } = parseBody(geminiSchema, json);
	const declarations = tools.flatMap((tool) => tool.functionDeclarations);
	const system = joinText(systemInstruction?.parts ?? []);
	const turns = listTurns(contents);
	checkThoughtSignatures(model, turns);
	const offered = declarations.map(({ name, description, parameters, parametersJsonSchema }) => ({
		name,
		description,
		inputSchema: parameters ?? parametersJsonSchema,
	}));
	const showsThoughts = generationConfig.thinkingConfig?.includeThoughts ?? false;
	return {
		model,
		maxTokens: generationConfig.maxOutputTokens,
		stream: verb === "streamG",
		limits: GEMINI_LIMITS,
		conversation: readConversation(
			{ system, tools: offered, turns },
			{ call: "functionCall", result: "functionResponse" },
		),
		parts: [
			...declarations.map((tool) => cachedPart("tool", tool)),
			cachedPart("system", system),
			...contents.flatMap(({ role, parts }) =>
				parts.map(({ thoughtSignature: _, ...part }) => cachedPart(role, part.text ?? part)),
			),
		],
		billsCacheWrites: false,
		whole: (result) => wholeContent(result, showsThoughts),
		frames: (result) => streamContent(result, showsThoughts),
	};
}

/** Ids are optional here: a turn answers all the calls of the one before it, in their order. */
function listTurns(contents: Content[]): SignedTurn[] {
	const turns: SignedTurn[] = [];
	for (const [index, { role, parts }] of contents.entries()) {
		const where = `contents[${index}]`;
		const asked = turns.at(-1)?.calls ?? [];
		const calls = parts
			.flatMap((part) => part.functionCall ?? [])
			.map(({ id, name, args }, place) => ({ id: id ?? `${index}.${place}`, name, input: args }));
		const results = parts
			.flatMap((part) => part.functionResponse ?? [])
			.map(({ id, response }, place) => ({ id: id ?? asked[place]?.id ?? "", ...readResponse(response) }));
		if (results.length !== asked.length)
			refuse(`${where}: the number of function response parts must equal that of the function call turn before it.`);
		const signature = parts.find((part) => part.functionCall)?.thoughtSignature;
		turns.push({
			where,
			role: role === "model" ? "assistant" : role,
			text: joinText(parts),
			calls,
			results,
			signature,
		});
	}
	return turns;
}

function readResponse(response: Record<string, unknown>): { text: string; isError: boolean } {
	const value = response.error ?? response.output ?? response.content ?? response;
	return { text: typeof value === "string" ? value : JSON.stringify(value), isError: response.error !== undefined };
}
