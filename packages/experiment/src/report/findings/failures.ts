import { type ControlResult, describeHarm } from "../audit.js";
import type { GateResult } from "../gates.js";
import { listSome } from "../wording.js";
import type { Finding } from "./finding.js";

export function failedControls(controls: ControlResult[]): Finding[] {
	return controls
		.filter(({ status }) => status === "failed")
		.map(({ control, failed, checked, failures }) => ({
			code: "control-failed",
			message: `The ${control} control failed in ${failed} of ${checked} checks, so ${describeHarm(control)} (${listSome(failures, 2)}).`,
		}));
}

export function failedGates(gates: GateResult[]): Finding[] {
	return gates
		.filter(({ failed }) => failed)
		.map(({ condition, detail }) => ({ code: "gate-failed", message: `The gate ${condition} failed: ${detail}.` }));
}

export function mismatchedResults(stated: unknown, recomputed: unknown): Finding[] {
	const differing = differences(stated ?? {}, recomputed, "results");
	if (differing.length === 0) return [];
	const message = `The stated results do not follow from the runs (${listSome(differing)}). This report uses the runs.`;
	return [{ code: "results-mismatch", message }];
}

function differences(stated: unknown, recomputed: unknown, path: string): string[] {
	if (isBlock(stated) && isBlock(recomputed)) {
		// A figure of someone else's own cannot be checked, but a stated width must have runs.
		const keys = Object.keys(stated).filter((key) => Object.hasOwn(recomputed, key) || /^n\d+$/.test(key));
		return keys.flatMap((key) => differences(stated[key], recomputed[key], `${path}.${key}`));
	}
	if (recomputed === undefined) return [`${path} has no runs`];
	const agree =
		typeof stated === "number" && typeof recomputed === "number"
			? Math.abs(stated - recomputed) <= 1e-9 * Math.abs(recomputed)
			: stated === recomputed;
	return agree ? [] : [`${path} states ${shown(stated)}, and the runs give ${shown(recomputed)}`];
}

const isBlock = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const shown = (value: unknown): string => (isBlock(value) ? "a block" : JSON.stringify(value).slice(0, 60));
