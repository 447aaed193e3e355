import { plural } from "@fanmeter/metering/figures";
import { type Faults, judgeRun, type RunControl } from "../corpus/controls.js";
import { groupRuns, listArms } from "../corpus/pairs.js";
import type { Arm, Corpus, Run } from "../corpus/schema.js";
import { placeName, runName } from "./wording.js";

export const CONTROLS = {
	completion: "Every run ended by itself, without an error",
	delegation: "Each parent touched and spawned what its arm calls for",
	matcher: "The touch matcher passed its self-test",
	arrival: "Every marker came back, or the check command passed",
	fixture: "Each unit's file was measured on disk",
	pairing: "The arms of a round got the same bytes",
	order: "The order of the arms rotated by round",
	isolation: "The user's own settings were kept out",
	scoring: "The scorer ended by itself, and gave each run a score",
	containment: "No run touched the repository, the results or the experiment's files",
	tampering: "No run passed by changing the tests or how they run",
} as const;

/** What a failure of the control means for the reader. */
export const describeHarm = (control: keyof typeof CONTROLS): string =>
	control === "tampering" ? "those runs count as failures" : "do not rely on these figures";

/** These say nothing of a suite whose arms work as they like. */
const ON_UNITS = ["matcher", "fixture"];

export interface ControlResult {
	control: keyof typeof CONTROLS;
	status: "passed" | "failed" | "not-recorded";
	/** How many runs, rounds or widths could be judged, and how many of them failed. */
	checked: number;
	failed: number;
	failures: string[];
}

/** Judges every control again from what the runs recorded. Orphans are judged with the round that replaced them. */
export function auditControls(corpus: Corpus): ControlResult[] {
	const arms = new Map(listArms(corpus).map((arm) => [arm.name, arm]));
	const runs = corpus.runs.filter(({ orphaned }) => !orphaned);
	const judged = runs.map((run) => ({ run, faults: judgeRun(run, arms.get(run.arm) as Arm) }));
	const perRun = (control: RunControl): ControlResult =>
		tally(
			control,
			judged.map(({ run, faults }) => asOneFault(run, faults[control])),
		);
	const selfTest = corpus.matcher_self_test_ok;
	const controls = [
		perRun("completion"),
		perRun("delegation"),
		tally("matcher", selfTest === undefined ? [] : [selfTest ? [] : ["the matcher failed its self-test"]]),
		perRun("arrival"),
		perRun("fixture"),
		tally("pairing", pairingFaults(runs)),
		tally("order", groupRuns(runs, ({ n }) => n).map(orderFaults)),
		perRun("isolation"),
		...(runs.some(({ score }) => score !== undefined) ? [perRun("scoring")] : []),
		...[perRun("containment"), perRun("tampering")].filter(({ checked }) => checked > 0),
	];
	const sharesOutUnits = [...arms.values()].some(({ behaviour }) => behaviour !== null);
	if (!corpus.design?.tasks || sharesOutUnits) return controls;
	return controls.filter(
		({ control, status }) => status === "failed" || (status === "passed" && !ON_UNITS.includes(control)),
	);
}

/** However many things went wrong in a run, it is counted and listed once. */
function asOneFault(run: Run, faults: Faults): Faults {
	return faults?.length ? [`${runName(run)}: ${faults.join(", and ")}`] : faults;
}

function tally(control: ControlResult["control"], judged: Faults[]): ControlResult {
	const checked = judged.filter((faults) => faults !== null);
	const failed = checked.filter((faults) => faults.length > 0).length;
	const status = failed > 0 ? "failed" : checked.length > 0 ? "passed" : "not-recorded";
	return { control, status, checked: checked.length, failed, failures: checked.flat() };
}

function pairingFaults(runs: Run[]): Faults[] {
	const used = new Set<string>();
	return groupRuns(runs, ({ n, round, task }) => `${n} ${round} ${task}`).map((group) => {
		const { n, round, task, markers_expected } = group[0] as Run;
		const name = `round ${round + 1} ${placeName({ n, task })}`;
		const [digest, ...others] = new Set(group.flatMap(({ fixture_digest }) => fixture_digest ?? []));
		const sizes = new Set(group.flatMap(({ fixture_kb }) => fixture_kb ?? []));
		if (others.length > 0 || (markers_expected && sizes.size > 1)) return [`${name}: its arms got different files`];
		if (digest === undefined) return null;
		// Planted markers must be new, or a cache could know them. A user's own folder is the same every round.
		if (markers_expected && used.has(digest)) return [`${name}: it got an earlier round's files again`];
		used.add(digest);
		return [];
	});
}

function orderFaults(runs: Run[]): Faults {
	const arms = groupRuns(runs, ({ arm }) => arm);
	if (arms.length < 2 || arms.some((own) => own.length < 2)) return null;
	const rotated = arms.some((own) => new Set(own.map(({ order_in_round }) => order_in_round)).size > 1);
	return rotated ? [] : [`at ${plural((runs[0] as Run).n, "unit")} the arms ran in the same order every round`];
}
