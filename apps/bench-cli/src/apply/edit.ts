import { isDeepStrictEqual } from "node:util";
import type { Setting } from "@fanmeter/analysis";
import { type Format, type KeyPath, lineBreakOf } from "./formats/format.js";
import { FRONT_MATTER_FORMAT } from "./formats/front-matter.js";
import { addItem, JSON_FORMAT, removeItem } from "./formats/json.js";
import { TOML_FORMAT } from "./formats/toml.js";

const FORMATS = { json: JSON_FORMAT, toml: TOML_FORMAT, agent: FRONT_MATTER_FORMAT };
const BYTE_ORDER_MARK = "\ufeff";

/**
 * One thing that an edit did, with what it takes to reverse it. `was` is the old value as the file spelled it, and
 * `existed` is how many keys of the path were there before.
 */
export type Step =
	| { did: "set"; path: string[]; value: string | number | boolean; was: string | null; existed: number }
	| { did: "add"; path: string[]; value: string; existed: number }
	| { did: "append"; text: string };

type KeyedStep = Exclude<Step, { did: "append" }>;
type Leaf = [path: string[], value: KeyedStep["value"] | string[]];

/** A file's text with a setting in it, given what it holds now. Null is no file. With no steps, it had the setting. */
export function editText(setting: Setting, current: string | null): { text: string; steps: Step[] } {
	const [mark, start] = splitMark(current?.trim() ? current : draftOf(setting));
	if (setting.kind === "instruction") {
		if (start.includes(setting.text)) return { text: mark + start, steps: [] };
		const lineBreak = lineBreakOf(start);
		const gap = start === "" ? "" : lineBreak.repeat(start.endsWith("\n") ? 1 : 2);
		return { text: mark + start + gap + setting.text + lineBreak, steps: [{ did: "append", text: setting.text }] };
	}
	const format = FORMATS[setting.kind];
	let text = start;
	const steps: Step[] = [];
	for (const [path, wanted] of listLeaves(setting)) {
		for (const value of [wanted].flat()) {
			const values = format.parse(text);
			const old = valueAt(values, path);
			const existed = countExisting(values, path);
			const step: KeyedStep = Array.isArray(wanted)
				? { did: "add", path, value: `${value}`, existed }
				: { did: "set", path, value, was: format.read(text, path) ?? null, existed };
			if (holds(old, step)) continue;
			const expected = step.did === "add" ? [value, ...[old ?? []].flat()] : value;
			text = changeOnly(format, text, path, expected, () =>
				step.did === "add" ? addItem(text, path, step.value) : format.write(text, path, format.spell(value)),
			);
			steps.push(step);
		}
	}
	return { text: mark + text, steps };
}

/** Reverses the steps whose result still stands. `changed` are those that the user has made something else of. */
export function revertText(kind: Setting["kind"], current: string, steps: Step[]): { text: string; changed: Step[] } {
	let [mark, text] = splitMark(current);
	const changed: Step[] = [];
	for (const step of steps.toReversed()) {
		const reverted =
			step.did === "append" || kind === "instruction" ? cutText(text, step) : revertKey(FORMATS[kind], text, step);
		if (reverted === null) changed.push(step);
		else text = reverted;
	}
	return { text: mark + text, changed };
}

/** Whether a file still has all that the steps put in it. */
export function standsIn(kind: Setting["kind"], current: string, steps: Step[]): boolean {
	return revertText(kind, current, steps).changed.length === 0;
}

/** The keys to which a file gives another value than the setting does. */
export function listConflicts(setting: Setting, text: string): string[] {
	if (setting.kind === "instruction") return [];
	const values = FORMATS[setting.kind].parse(splitMark(text)[1]);
	return listLeaves(setting).flatMap(([path, wanted]) =>
		Array.isArray(wanted) || (valueAt(values, path) ?? wanted) === wanted ? [] : path.join("."),
	);
}

/** What a new file holds before the setting goes in. */
export function draftOf(setting: Setting): string {
	return setting.draft ?? (setting.kind === "json" ? "{}\n" : "");
}

function cutText(text: string, step: Step): string | null {
	const at = step.did === "append" ? text.lastIndexOf(step.text) : -1;
	if (step.did !== "append" || at < 0) return null;
	const before = text.slice(0, at).replace(/(?<=\n)\r?\n$/, "");
	return before + text.slice(at + step.text.length).replace(/^\r?\n/, "");
}

function revertKey(format: Format, text: string, step: KeyedStep): string | null {
	const { path, existed } = step;
	const now = valueAt(format.parse(text), path);
	if (!holds(now, step)) return null;
	if (step.did === "set" && step.was !== null) return format.write(text, path, step.was);
	const rest = Array.isArray(now) ? now.toSpliced(now.indexOf(step.value), 1) : undefined;
	let reverted = changeOnly(format, text, path, rest, () =>
		step.did === "add" ? removeItem(text, path, step.value) : format.remove(text, path),
	);
	for (let depth = path.length; depth > existed; depth--) {
		const section = path.slice(0, depth);
		const value = valueAt(format.parse(reverted), section);
		if (value !== undefined && Object.keys(value ?? {}).length === 0) reverted = format.remove(reverted, section);
	}
	return reverted;
}

/** Reads the result back, so that a layout which the editor misjudges is refused and never written. */
function changeOnly(format: Format, text: string, path: KeyPath, expected: unknown, change: () => string): string {
	const others = (values: unknown): unknown[] => flatten(values).filter(([own]) => !isAlong(own, path));
	const before = format.parse(text);
	const refusal = `${path.join(".")} cannot be changed safely where it stands`;
	const section = valueAt(before, path.slice(0, Math.min(countExisting(before, path), path.length - 1)));
	if (section !== null && !isSection(section)) throw new SyntaxError(refusal);
	try {
		const changed = change();
		const after = format.parse(changed);
		if (isDeepStrictEqual([valueAt(after, path), others(after)], [expected, others(before)])) return changed;
	} catch (cause) {
		throw new SyntaxError(refusal, { cause });
	}
	throw new SyntaxError(refusal);
}

function holds(value: unknown, step: KeyedStep): boolean {
	return step.did === "add" ? Array.isArray(value) && value.includes(step.value) : value === step.value;
}

function listLeaves(setting: Setting & { kind: keyof typeof FORMATS }): Leaf[] {
	if (setting.kind !== "agent") return flatten(setting.values) as Leaf[];
	return Object.entries(setting.fields).map(([name, value]) => [name.split("."), value]);
}

function flatten(value: unknown, path: string[] = []): [string[], unknown][] {
	if (!isSection(value)) return [[path, value]];
	return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
}

function valueAt(values: unknown, path: KeyPath): unknown {
	return path.reduce((value, key) => (isSection(value) && Object.hasOwn(value, key) ? value[key] : undefined), values);
}

function countExisting(values: unknown, path: KeyPath): number {
	return path.filter((_, index) => valueAt(values, path.slice(0, index + 1)) !== undefined).length;
}

/** One of the two paths leads to the other. */
function isAlong(a: KeyPath, b: KeyPath): boolean {
	return a.every((key, index) => index >= b.length || key === b[index]);
}

function isSection(value: unknown): value is Record<string, unknown> {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}

function splitMark(text: string): [mark: string, rest: string] {
	return text.startsWith(BYTE_ORDER_MARK) ? [BYTE_ORDER_MARK, text.slice(1)] : ["", text];
}
