import type { LanguageModelV3Message, LanguageModelV3Prompt, LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import { outputText } from "../agents/prompt-parts.js";
import type { Model } from "../setup/sdk-types.js";
import { type FilePart, fromResultItem, isUrl } from "./read-file.js";

/** A prompt with its files as this model's version of the provider interface has them. */
export function withFilesFor(model: Model, prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
	const isV4 = model.specificationVersion === "v4";
	const sendFile = (file: FilePart): object => {
		const url = isUrl(file.data) ? new URL(file.data) : undefined;
		if (!isV4) return url ? { ...file, data: url } : file;
		return { ...file, data: url ? { type: "url", url } : { type: "data", data: file.data } };
	};
	const sendPart = (part: Exclude<LanguageModelV3Message["content"], string>[number]): object => {
		if (part.type === "file") return sendFile(part as FilePart);
		if (!isV4 || part.type !== "tool-result" || part.output.type !== "content") return part;
		const value = part.output.value.map((item) => (item.type === "text" ? item : sendFile(fromResultItem(item))));
		return { ...part, output: { ...part.output, value } };
	};
	const messages = takesFilesInResults(model) ? prompt : prompt.flatMap(moveFilesOut);
	return messages.map((message) =>
		message.role === "system" ? message : { ...message, content: message.content.map(sendPart) },
	) as LanguageModelV3Prompt;
}

/** A result in chat completions is text alone, and its providers would send a file's base64 as that text. */
function takesFilesInResults({ provider }: Model): boolean {
	return !provider.endsWith(".chat") || /google|vertex/.test(provider);
}

function moveFilesOut(message: LanguageModelV3Message): LanguageModelV3Message[] {
	if (message.role !== "tool") return [message];
	const moved: Extract<LanguageModelV3Message, { role: "user" }>["content"] = [];
	const content = (message.content as LanguageModelV3ToolResultPart[]).map((part): LanguageModelV3ToolResultPart => {
		if (part.output.type !== "content") return part;
		const files = part.output.value.filter(({ type }) => type !== "text").map(fromResultItem);
		if (files.length > 0) moved.push({ type: "text", text: `[fanmeter] From ${part.toolName}:` }, ...files);
		return { ...part, output: { type: "text", value: outputText(part.output) || "(see below)" } };
	});
	return [{ ...message, content }, ...(moved.length > 0 ? [{ role: "user" as const, content: moved }] : [])];
}
