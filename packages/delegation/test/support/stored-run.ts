import { delegating, scriptedModel } from "./model.js";
import { tool } from "./run.js";

/** The options of the run in data/: a history, a preloaded child that delegates in turn, an approval and a compaction. */
export function storedRun() {
	const script = ({ goal, latest, results, options }) => {
		const input = Math.ceil(JSON.stringify(options.prompt).length / 3);
		const page = Number(results.at(-1)?.split(" ")[1] ?? 0) || 0;
		if (latest.includes("Write that summary")) return { text: "Some pages are read.", input };
		if (goal === "leaf") return results[0] ?? { calls: [["pay"]] };
		if (goal === "branch") return results.length > 0 ? "Paid" : delegating({ goal: "leaf" });
		if (results.length === 0) return delegating({ goal: "branch", preload: [{ tool: "page", input: { n: 0 } }] });
		return page < 4 ? { calls: [["page", { n: page + 1 }]], input } : { text: "All read", input };
	};
	return {
		model: scriptedModel(script),
		history: [
			{ role: "user", text: "Hello" },
			{ role: "assistant", text: "Hi" },
		],
		tools: {
			page: tool(({ n }) => `page ${n} ${"x".repeat(n && 2000)}`, { repeatable: true }),
			pay: tool(() => "paid", { needsApproval: true }),
		},
		approve: () => true,
		agentTypes: { general: { limits: { maxContextTokens: 9000 } } },
		limits: { maxContextTokens: 2600, maxOutputTokens: 300 },
	};
}
