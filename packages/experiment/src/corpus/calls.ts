import { type ToolUse, touchedUnits } from "@fanmeter/fixtures";
import type { RecordedCall } from "./schema.js";

const SPAWN_TOOLS = ["Agent", "Task", "delegate_task"];
const AWAITING_TOOLS = ["wait_agent", "close_agent"];
const PUBLISHED_UNIT = /report-\d+\.txt/g;
const MAX_PUBLISHED_UNITS = 1000;

const isSpawn = ({ kind, tool }: RecordedCall): boolean => (kind ? kind === "spawn" : SPAWN_TOOLS.includes(tool));

/** Starting a subagent, or collecting its answer, which Codex does with calls of their own. */
export const isDelegating = (call: RecordedCall): boolean => isSpawn(call) || AWAITING_TOOLS.includes(call.tool);

export const isRead = ({ kind, tool }: RecordedCall): boolean => (kind ? kind === "read" : /^read$/i.test(tool));

/** Where a call's two fields disagree, it counts against the parent. */
export const isParents = (call: RecordedCall): boolean => call.parent_tool_use_id === null || call.by === "parent";

export function isSearch({ kind, tool, arg = "" }: RecordedCall): boolean {
	if (kind ? kind === "search" : /^(grep|glob)$/i.test(tool)) return true;
	return (kind ? kind === "shell" : /^bash$/i.test(tool)) && /\b(e?grep|rg)\b/.test(arg);
}

export function countSpawns(calls: RecordedCall[]): number {
	return calls.filter(isSpawn).reduce((sum, call) => sum + (call.spawns ?? 1), 0);
}

export function countTouched(calls: RecordedCall[], n: number): number {
	return new Set(calls.flatMap((call) => call.touches ?? publishedTouches(call, n))).size;
}

/** The published format lists no touches. It keeps a part of each call's argument, and its last name. */
function publishedTouches(call: RecordedCall, n: number): string[] {
	if (isSpawn(call)) return [];
	const named = `${call.arg} ${call.basename}`.match(PUBLISHED_UNIT);
	if (named) return named;
	const units = Array.from({ length: Math.min(n, MAX_PUBLISHED_UNITS) }, (_, index) => `report-${index + 1}.txt`);
	return likelyUses(call).flatMap((use) => touchedUnits(use, { root: "/work", units }));
}

/** What a call that names no unit may have been, with the folders that redaction took left out. */
function likelyUses({ tool, arg = "", basename = "" }: RecordedCall): ToolUse[] {
	const name = basename.replace(/["']/g, "");
	const glob = { name: "Glob", input: { pattern: name } };
	if (/^bash$/i.test(tool)) return [{ name: "Bash", input: { command: arg } }, ...(name ? [glob] : [])];
	// A search of something with no file extension is a search of the folder.
	if (/^grep$/i.test(tool) && !/\.\w+$/.test(name)) return [{ name: "Grep", input: {} }];
	return /^(grep|glob|read)$/i.test(tool) && name ? [glob] : [];
}
