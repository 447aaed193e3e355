import { randomBytes } from "node:crypto";
import * as z from "zod";
import { defineTool, type Tool } from "../tools/tool.js";
import { fail } from "./finding.js";

export const WEAK_MODEL = "The model may be too weak for agents, or the endpoint may drop tools. Try a stronger model.";

export function newCode(): string {
	return `code-${randomBytes(3).toString("hex")}`;
}

/** A tool whose answers cannot be guessed, so that a reply which holds one shows that the result reached the model. */
export class Vault {
	readonly codes: string[] = [];
	readonly tools: Record<string, Tool> = {
		look_up: defineTool({
			description: "Gives the code for a key.",
			inputSchema: z.object({ key: z.coerce.string() }),
			// MCP servers ship such schemas, and providers refuse them as they stand.
			jsonSchema: { anyOf: [{ type: "object", properties: { key: { type: "string" } }, required: ["key"] }] },
			execute: () => {
				this.codes.push(newCode());
				return this.codes.at(-1);
			},
		}),
	};

	/** Fails the check unless the reply holds this many of the codes that were given out. */
	expectIn(reply: string, count: number): void {
		if (this.codes.length === 0) fail("The model never called the tool that it was told to call.", WEAK_MODEL);
		const found = this.codes.filter((code) => reply.includes(code)).length;
		if (found < count) fail(`The answer held ${found} of ${count} results of the tool.`, WEAK_MODEL);
	}
}
