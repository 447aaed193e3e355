import type { Setting } from "@fanmeter/analysis";
import * as toml from "smol-toml";
import { parse, stringify } from "yaml";

const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n|$)(.*)$/s;

/** A file's text without the advice and with it, given what it holds now. Null is no file. */
export function applySetting(setting: Setting, current: string | null): { before: string | null; after: string } {
	if (setting.kind === "instruction") {
		return { before: current, after: `${current ? `${current.trimEnd()}\n\n` : ""}${setting.text}\n` };
	}
	if (setting.kind === "json") {
		const was = merge(JSON.parse(current?.trim() || "{}"), setting.was ?? {});
		const print = (values: unknown): string => `${JSON.stringify(values, null, 2)}\n`;
		return { before: print(was), after: print(merge(was, setting.values)) };
	}
	if (setting.kind === "toml")
		return { before: current, after: toml.stringify(merge(toml.parse(current ?? ""), setting.values)) };
	const { name, fields, built_in } = setting;
	const draft = `---\nname: ${JSON.stringify(name)}\ndescription: Does one task on its own, and reports back.\n---\n\nDo the task, and reply with what you found.\n`;
	const [, head, body] = FRONT_MATTER.exec(current ?? draft) ?? [];
	if (head === undefined) throw new SyntaxError("it does not begin with front matter between two lines of ---");
	const changed = Object.entries(fields).reduce((text, [path, value]) => setField(text, path, value), head);
	return { before: current ?? (built_in ? null : draft), after: `---\n${changed}\n---\n${body}` };
}

/** Claude Code takes front matter that is not strictly YAML, and then reads no braces. So this edits it as lines. */
function setField(head: string, path: string, value: string): string {
	const [name, inner] = path.split(".");
	const entries = head.split(/\r?\n(?=[^\s-])/);
	const old = entries.find((entry) => entry.startsWith(`${name}:`));
	const entry = inner ? { ...parse(old ?? "")?.[name as string], [inner]: value } : value;
	return [...entries.filter((other) => other !== old), stringify({ [name as string]: entry }).trimEnd()].join("\n");
}

/** Lists grow, as a client's own layers of settings do. */
function merge(base: unknown, change: unknown): unknown {
	if (Array.isArray(base) && Array.isArray(change)) return [...new Set([...base, ...change])];
	if (!isObject(base) || !isObject(change)) return change;
	return {
		...base,
		...Object.fromEntries(Object.entries(change).map(([key, value]) => [key, merge(base[key], value)])),
	};
}

function isObject(value: unknown): value is Record<string, unknown> {
	return typeof value === "object" && value !== null;
}
