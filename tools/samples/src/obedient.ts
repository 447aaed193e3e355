const call = (name, input) => ({ toolCalls: [{ name, input }] });

/** A model that thinks, and does what the doctor's prompts ask. */
export function obedient(request) {
	return { thinking: "Let me think about what is asked here.", ...act(request) };
}

function act({ prompt, system, toolResults }) {
	const codes = [prompt, ...toolResults.map(({ text }) => text)].join().match(/code-\w+/g) ?? [];
	if (prompt.startsWith("Count")) return { text: "1, 2, 3, and so on. ".repeat(5), quirks: ["only-pings"] };
	if (toolResults.length === 0 && prompt.includes("to one lead"))
		return call("delegate_task", { agent_type: "lead", goal: "Get both codes" });
	if (toolResults.length === 0 && system.includes("to workers"))
		return call("delegate_task", { agent_type: "worker", goal: "Look up {item}", items: ["red", "blue"] });
	const due = prompt.match(/look (it )?up/gi)?.length ?? 0;
	if (toolResults.length < due) return call("look_up", { key: codes.at(-1) ?? "red" });
	return { text: codes.join(" ") || "ready" };
}
