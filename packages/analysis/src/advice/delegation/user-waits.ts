import type { ToolKind } from "@fanmeter/events";
import type { SoundSpawn, Thread } from "../replay/threads.js";

/** A call that took longer was waiting for a person, as for an approval. Clients stop a command after ten minutes. */
const LONGEST_MS: Record<ToolKind, number> = {
	read: 30_000,
	search: 30_000,
	edit: 30_000,
	other: 120_000,
	shell: 660_000,
	spawn: Infinity,
	wait: Infinity,
};
const LONGEST_START_MS = 30_000;

/** No record says how much of such a wait was work, so these spawns are not timed. */
export function waitedForUser({ children, time }: SoundSpawn): boolean {
	const startsLate = ({ agent }: Thread): boolean =>
		(agent.arrivals[0]?.time ?? agent.started_at ?? -Infinity) - (time ?? 0) > LONGEST_START_MS;
	return children.every(startsLate) || children.some(hasSlowCall);
}

function hasSlowCall({ steps, spans }: Thread): boolean {
	return spans.some(({ call, action, first }) => {
		const asked = steps[first - 1]?.record.time;
		return action && asked && (call?.returned_at ?? asked) - asked > LONGEST_MS[action.kind];
	});
}
