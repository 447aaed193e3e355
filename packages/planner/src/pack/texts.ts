import type { ToolCallNode } from "@fanmeter/events";

/** Clients append notes of their own to a tool's result. */
const TRAILING_REMINDER = /\n*<system-reminder>(?:(?!<system-reminder>)[\s\S])*<\/system-reminder>\s*$/;

/** What some calls saw, and what they asked. Null if they did not all see the same, and undefined if no text is kept. */
export function readSharedText(
	calls: (ToolCallNode | undefined)[],
): { text: string; asked: string } | null | undefined {
	const [text, ...others] = new Set(calls.map((call) => call?.output?.replace(TRAILING_REMINDER, "") ?? ""));
	const [first] = calls;
	if (others.length > 0) return null;
	return text && first ? { text, asked: `${first.name} ${first.command ?? JSON.stringify(first.input)}` } : undefined;
}

/** Agents in separate worktrees know one file by different paths, which end alike. */
export function sharedEnding(paths: string[]): string {
	const [first = "", ...others] = new Set(paths);
	if (others.length === 0) return first;
	const ending = first.split(/[\\/]/).reverse();
	for (const other of others.map((path) => path.split(/[\\/]/).reverse())) {
		const differs = ending.findIndex((segment, index) => segment !== other[index]);
		if (differs >= 0) ending.length = differs;
	}
	return ending.reverse().join("/");
}
