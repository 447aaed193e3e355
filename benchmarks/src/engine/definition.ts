import type { LanguageModelV3 } from "@ai-sdk/provider";
import { type RunOptions, runAgent } from "@fanmeter/delegation";
import { getEncoding } from "js-tiktoken";
import * as z from "zod";
import { instantModel } from "./workload.js";

/** The size of `delegate_task` as a model is sent it, which every call of an agent that may delegate pays for. */
export async function countDefinition(hasTools: boolean): Promise<{ bytes: number; tokens: number }> {
	const instant = instantModel(["Done."]);
	let json = "";
	const model: LanguageModelV3 = {
		...instant,
		doStream(call) {
			json = JSON.stringify(call.tools?.find(({ name }) => name === "delegate_task"));
			return instant.doStream(call);
		},
	};
	const tools: RunOptions["tools"] = hasTools ? { read: { inputSchema: z.object({}), execute: () => "" } } : {};
	await runAgent({ model, prompt: "Answer.", tools }).result;
	return { bytes: Buffer.byteLength(json), tokens: getEncoding("o200k_base").encode(json).length };
}
