import type { LanguageModelV3ProviderTool } from "@ai-sdk/provider";
import type { Limits } from "../setup/limits.js";
import type { SdkTool } from "../setup/sdk-types.js";

/** Anthropic's tools that take a cap. OpenAI's take one for the whole call, and Google's none. */
const TAKES_MAX_USES = /^anthropic\.(web_search|web_fetch|advisor)/;
const FETCH = /^anthropic\.web_fetch/;

/** One with `execute` is defined by the provider and runs here. Any other is held to the bounds that the budget assumes. */
export function defineProviderTool(
	name: string,
	{ id = "", args: given, execute }: SdkTool,
	limits: Limits,
): { definition: LanguageModelV3ProviderTool; providerUses: number } {
	const args: Record<string, unknown> = { ...given };
	if (TAKES_MAX_USES.test(id)) args.maxUses ??= limits.maxProviderToolCalls;
	if (FETCH.test(id)) args.maxContentTokens ??= limits.maxProviderToolTokens;
	const providerUses = execute ? 0 : Number(args.maxUses ?? limits.maxProviderToolCalls);
	return { definition: { type: "provider", name, id: id as `${string}.${string}`, args }, providerUses };
}

/** How a use is billed beside its tokens. */
export function feeOf(toolId: string | undefined): "search" | "none" | "unknown" {
	if (/\.web_search/.test(toolId ?? "")) return "search";
	return FETCH.test(toolId ?? "") || /\.(tool_search|url_context)/.test(toolId ?? "") ? "none" : "unknown";
}
