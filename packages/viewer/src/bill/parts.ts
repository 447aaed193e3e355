import type { BillPart, Cause } from "@fanmeter/analysis";
import { REST, seriesColour } from "../charts/chart.js";
import { inertLine } from "../parts/text.js";

const SEPARATOR = "\n";
const FOLDERS_SHOWN = 2;

export const CAUSE_COLOURS: Record<Cause, string> = {
	prefix: seriesColour(2),
	summary: seriesColour(7),
	prompt: seriesColour(6),
	injected: seriesColour(4),
	reply: seriesColour(3),
	result: seriesColour(0),
	output: seriesColour(1),
	other: REST,
};

/** The parts that lead to one part of a bill, from its cause down. The whole bill has an empty one. */
export type Trail = BillPart[];

export const causeOf = ([cause]: Trail): Cause => cause?.key as Cause;

/** For an address. A part with no key of its own goes by its label, which may change as the bill grows. */
export function nameTrail(trail: Trail): string {
	return trail.map(({ key, label }) => key ?? label).join(SEPARATOR);
}

/** As much of a named trail as this bill has. */
export function followTrail(bill: BillPart, name = ""): Trail {
	const trail: Trail = [];
	for (const step of name.split(SEPARATOR)) {
		const next = (trail.at(-1) ?? bill).parts.find(({ key, label }) => (key ?? label) === step);
		if (!next) break;
		trail.push(next);
	}
	return trail;
}

/** A path's end says most. */
export function shortenPath(path: string): string {
	const steps = inertLine(path).split(/[/\\]/);
	return steps.length > FOLDERS_SHOWN + 2 ? ["…", ...steps.slice(-FOLDERS_SHOWN - 1)].join("/") : inertLine(path);
}

export const labelPart = ({ label, is_file }: BillPart): string => (is_file ? shortenPath(label) : inertLine(label));
