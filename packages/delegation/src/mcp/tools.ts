import { createHash } from "node:crypto";
import type { JSONSchema7 } from "@ai-sdk/provider";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/client";
import * as z from "zod";
import type { FilePart } from "../files/read-file.js";
import { defineTool, type Tool } from "../tools/tool.js";
import type { Link } from "./link.js";

type Binary = { data?: string; blob?: string; mimeType?: string };

const LONGEST_NAME = 64;
/** A provider would refuse the whole request for any other. */
const READ_BY_MODELS = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;
/** The server checks the arguments, and its complaint goes back to the model. */
const anyObject = z.looseObject({});

export async function listTools(link: Link): Promise<[string, Tool][]> {
	return (await link.listTools()).map((tool) => [safeName(`${link.name}__${tool.name}`), adapt(link, tool)]);
}

function adapt(link: Link, { name, description, inputSchema, annotations = {} }: McpTool): Tool {
	const repeatable = annotations.readOnlyHint || annotations.idempotentHint;
	return defineTool({
		description,
		inputSchema: anyObject,
		jsonSchema: inputSchema as JSONSchema7,
		readOnly: annotations.readOnlyHint,
		parallel: annotations.readOnlyHint,
		repeatable,
		async execute(input, { signal, wasApproved }) {
			const result = await link.call(name, input, signal, Boolean(repeatable && !wasApproved));
			if (result.isError) throw new Error(describeResult(result));
			const files = result.content.flatMap((part) => toFile(part) ?? []);
			return files.length > 0 ? { text: describeResult(result), files } : describeResult(result);
		},
		toModelOutput: ({ output }) =>
			typeof output?.text === "string" && Array.isArray(output.files)
				? { type: "content", value: [{ type: "text", text: output.text }, ...output.files] }
				: { type: "text", value: output },
	});
}

/** A server's text usually repeats its structured content, which is therefore added only where there is no text. */
function describeResult({ content, structuredContent }: CallToolResult): string {
	const texts = content.map((part) => {
		if (part.type === "text") return part.text;
		if (part.type === "resource_link") return part.uri;
		if (part.type === "resource" && "text" in part.resource) return part.resource.text;
		return toFile(part) ? "" : `[${part.type} left out: only text, PDFs and common images are passed on]`;
	});
	const hasText = content.some((part) => part.type === "text" && part.text.trim());
	if (!hasText && structuredContent !== undefined) texts.unshift(JSON.stringify(structuredContent));
	return texts.filter((text) => text.trim()).join("\n");
}

function toFile(part: CallToolResult["content"][number]): FilePart | undefined {
	const { data, blob, mimeType = "" } = (part.type === "resource" ? part.resource : part) as Binary;
	const content = data ?? blob;
	return content && READ_BY_MODELS.test(mimeType) ? { type: "file", data: content, mediaType: mimeType } : undefined;
}

/** MCP allows names that providers refuse. The hash keeps two such names apart once they are cleaned. */
function safeName(name: string): string {
	const clean = name.replace(/[^\w-]/g, "_");
	if (clean === name && name.length <= LONGEST_NAME) return name;
	const hash = createHash("sha256").update(name).digest("hex").slice(0, 6);
	return `${clean.slice(0, LONGEST_NAME - hash.length - 1)}_${hash}`;
}
