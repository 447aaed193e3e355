import type { Agent } from "../agents/agent.js";
import type { Brief } from "../agents/conversation.js";
import type { CallSite, Job } from "../agents/job.js";
import { DELEGATE_TASK } from "../delegate/definition.js";
import type { PlacedCall } from "./call-events.js";
import { inOrder, useTool } from "./use-tool.js";

/**
 * Makes the calls that the parent named, as the child's own, and gives a block of text for each. Made-up calls in the
 * history would need reasoning and signatures that only the model can write.
 */
export async function preload(
	agent: Agent,
	{ preload = [], index }: Job,
	{ requestId }: CallSite,
): Promise<Brief["preloaded"]> {
	const calls = preload.map(
		({ tool: name, input }, number): PlacedCall => ({
			// Made of what a resume knows too, so that it finds the results in the journal.
			call: { type: "tool_call", tool_call_id: `preload_${agent.id}_${index}_${number}`, name, input },
			requestId,
			isPreloaded: true,
			refusal: name === DELEGATE_TASK ? "Not run: a delegation cannot be preloaded." : undefined,
		}),
	);
	const results = await inOrder(agent, calls, (placed) => useTool(agent, placed));
	return results.flatMap(({ output, isError, files = [] }, number) => {
		const { name, input } = (calls[number] as PlacedCall).call;
		const error = isError ? ' error="true"' : "";
		const text = `<preloaded tool=${JSON.stringify(name)} input=${JSON.stringify(input)}${error}>\n${output}\n</preloaded>`;
		return [{ type: "text" as const, text }, ...files];
	});
}
