import type { RecordedCall } from "./schema.js";

const SPAWN_TOOLS = ["Agent", "Task", "delegate_task"];
const PUBLISHED_UNIT = /report-[\d*?]+\.txt/g;

export const isSpawn = (call: RecordedCall): boolean => SPAWN_TOOLS.includes(call.tool);

/** Where a call's two fields disagree, it counts against the parent. */
export const isParents = (call: RecordedCall): boolean => call.parent_tool_use_id === null || call.by === "parent";

export function isSearch({ tool, arg = "" }: RecordedCall): boolean {
	return /^(grep|glob)$/i.test(tool) || (/^bash$/i.test(tool) && /\b(e?grep|rg)\b/.test(arg));
}

export function countSpawns(calls: RecordedCall[]): number {
	return calls.filter(isSpawn).reduce((sum, call) => sum + (call.spawns ?? 1), 0);
}

/** The published corpus lists no touches, but keeps the name of each call's file. */
function touchesOf(call: RecordedCall): string[] {
	return call.touches ?? (isSpawn(call) ? [] : (call.basename?.match(PUBLISHED_UNIT) ?? []));
}

export function countTouched(calls: RecordedCall[]): number {
	return new Set(calls.flatMap(touchesOf)).size;
}
