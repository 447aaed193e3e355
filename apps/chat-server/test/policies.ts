/** To a message such as `files__read notes` it calls that tool, and then it repeats the result. */
export function callNamedTool({ messages }) {
	const { text, toolResults } = messages.at(-1);
	if (toolResults[0]?.name.includes("__")) return { text: toolResults[0].text };
	const [, tool, name] = /^(\w+__\w+) (.+)$/.exec(text) ?? [];
	return tool && { toolCalls: [{ name: tool, input: { name } }] };
}
