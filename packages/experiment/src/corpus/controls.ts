import { countSpawns, countTouched, isParents, isRead, isSearch } from "./calls.js";
import type { Arm, RecordedCall, Run } from "./schema.js";

export type RunControl =
	"completion" | "delegation" | "arrival" | "fixture" | "isolation" | "scoring" | "containment" | "tampering";

/** Null where the run holds nothing to judge by, and otherwise what went wrong, if anything. */
export type Faults = string[] | null;

type Conduct = Pick<Arm, "behaviour" | "agents" | "spawn_form">;

/** The per-run counts of the published corpus. */
export function summariseCalls(calls: RecordedCall[], n: number, arm: Conduct): Partial<Run> {
	const parents = calls.filter(isParents);
	return {
		parent_fixture_touches: countTouched(parents, n),
		delegation_ok: callFaults(calls, n, arm).length === 0,
		n_tool_calls: calls.length,
		read_tool_uses: calls.filter(isRead).length,
		parent_calls: parents.length,
		subagent_calls: calls.length - parents.length,
		grep_or_search: calls.filter(isSearch).length,
	};
}

export function runFailures(run: Run, arm: Arm): { control: string; detail: string }[] {
	return Object.entries(judgeRun(run, arm)).flatMap(([control, faults]) =>
		(faults ?? []).map((detail) => ({ control, detail })),
	);
}

export function judgeRun(run: Run, arm: Arm): Record<RunControl, Faults> {
	// A run that did not end had no chance to meet the controls on its behaviour.
	const ended = run.status === "ok";
	return {
		completion: completionFaults(run),
		delegation: ended ? delegationFaults(run, arm) : null,
		arrival: ended ? arrivalFaults(run) : null,
		fixture: fixtureFaults(run),
		isolation: flagFaults(run.isolation_ok, "it ran without --setting-sources project"),
		scoring: ended ? scoringFaults(run) : null,
		containment: run.out_of_bounds?.map((place) => `it touched ${place}`) ?? null,
		tampering: run.tampering ?? null,
	};
}

function completionFaults({ status, error }: Run): Faults {
	if (status === "interrupted") return null;
	return status === "ok" ? [] : [`it ended as "${status}"${error ? `: ${error}` : ""}`];
}

function delegationFaults(run: Run, arm: Arm): Faults {
	if (arm.behaviour === null) return null;
	const { tool_calls: calls, parent_fixture_touches: touched, n } = run;
	const stated = touched === undefined ? null : touchFaults(touched, n, arm);
	const recomputed = calls ? [...new Set([...callFaults(calls, n, arm), ...(stated ?? [])])] : stated;
	if (recomputed?.length) return recomputed;
	// The harness saw whole inputs, so its "no" stands even where the redacted calls look clean.
	return flagFaults(run.delegation_ok, "it is recorded with delegation_ok: false") ?? recomputed;
}

function touchFaults(touched: number, n: number, { behaviour }: Conduct): string[] {
	const due = behaviour === "inline" || behaviour === "serial" ? n : 0;
	return touched === due ? [] : [`the parent touched ${touched} of ${n} units, where ${due} were due`];
}

function callFaults(calls: RecordedCall[], n: number, arm: Conduct): string[] {
	const { behaviour, agents = 1 } = arm;
	if (behaviour === null) return [];
	const parents = calls.filter(isParents);
	const spawnsDue = { fanout: n, packed: Math.min(agents, n), inline: 0, serial: 0 }[behaviour];
	const spawns = countSpawns(parents);
	const faults = touchFaults(countTouched(parents, n), n, arm);
	if (spawns !== spawnsDue) faults.push(`the parent's spawns were ${spawns}, where ${spawnsDue} were due`);
	const delegated = calls.filter((call) => call.parent_tool_use_id !== null).length;
	if (spawnsDue === 0 && spawns === 0 && delegated > 0)
		faults.push(`subagents made ${delegated} of its calls, where 0 were due`);
	if (behaviour === "serial") faults.push(...serialFaults(parents, n));
	if (behaviour === "packed" && countTouched(calls, n) < n)
		faults.push(`the subagents touched ${countTouched(calls, n)} of ${n} units`);
	return [...faults, ...formFaults(calls, n, arm)];
}

/** A model that ignores the form makes a plain fan-out, which must not be reported as the form's. */
function formFaults(calls: RecordedCall[], n: number, { spawn_form }: Conduct): string[] {
	if (spawn_form !== "preloaded" && spawn_form !== "direct") return [];
	const preloaded = countTouched(
		calls.filter((call) => call.preloaded),
		n,
	);
	if (preloaded < n) return [`the parent preloaded ${preloaded} of ${n} units`];
	const wasDirect = calls.some((call) => isParents(call) && call.direct);
	return spawn_form === "direct" && !wasDirect
		? ["the parent wrote the answer itself, where a direct one was due"]
		: [];
}

function serialFaults(parents: RecordedCall[], n: number): string[] {
	if (parents.some(({ turn }) => turn === undefined))
		return ["its calls have no turn, so nothing shows one unit a turn"];
	const turns = [...new Set(parents.map(({ turn }) => turn))];
	const most = Math.max(
		...turns.map((turn) =>
			countTouched(
				parents.filter((call) => call.turn === turn),
				n,
			),
		),
	);
	return most > 1 ? [`the parent touched ${most} units in one turn, where 1 was due`] : [];
}

export function arrivalFaults({ n, markers, reply, markers_expected, markers_found, check_ok }: Run): Faults {
	const expected = markers?.length ?? markers_expected;
	const found =
		markers && typeof reply === "string" ? markers.filter((marker) => reply.includes(marker)).length : markers_found;
	if (expected === undefined || found === undefined) return flagFaults(check_ok, "its check command failed");
	if (expected > 0 && expected < n) return [`only ${expected} of its ${n} units had a marker`];
	if (found !== expected) return [`the reply held ${found} of ${expected} markers`];
	return flagFaults(check_ok, "its check command failed") ?? [];
}

function scoringFaults({ score, score_error }: Run): Faults {
	if (score === undefined) return null;
	return score === null ? [`its scorer gave no score${score_error ? `: ${score_error}` : ""}`] : [];
}

function fixtureFaults({ fixture_files: files, markers_expected, n }: Run): Faults {
	if (files === undefined) return null;
	// Only a workload with planted markers has one file for each unit.
	return markers_expected !== undefined && files !== n ? [`${files} files were on disk for ${n} units`] : [];
}

function flagFaults(passed: boolean | undefined, fault: string): Faults {
	if (passed === undefined) return null;
	return passed ? [] : [fault];
}
