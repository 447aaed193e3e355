import { formatCount, plural, shorten } from "@fanmeter/metering/figures";
import { type Status, StatusIcon } from "@fanmeter/viewer";
import { type ReactNode, useState } from "react";
import type { Action, Approval, Outcome } from "../api/types.js";
import { listFields } from "./tool-input.js";
import type { NumberedRun } from "./use-turns.js";

const ACTIONS_SHOWN = 5;

const STATES: Record<Action["status"], { label: string; looks: Status }> = {
	ran: { label: "Ran", looks: "completed" },
	failed: { label: "Failed", looks: "failed" },
	denied: { label: "Denied", looks: "cancelled" },
	not_run: { label: "Not run", looks: "cancelled" },
	interrupted: { label: "Interrupted, and may have taken effect", looks: "limit" },
};

export interface SameCall {
	turn: number;
	status: Action["status"];
}

/** The latest time that this very call ran, or may have. */
export function findSameCall(turns: NumberedRun[], { name, input }: Approval): SameCall | undefined {
	const isSame = (action: Action): boolean =>
		["ran", "interrupted"].includes(action.status) &&
		action.name === name &&
		JSON.stringify(action.input) === JSON.stringify(input);
	return turns
		.flatMap(
			({ number, outcome }) => outcome?.actions.filter(isSame).map(({ status }) => ({ turn: number, status })) ?? [],
		)
		.at(-1);
}

interface Props {
	outcome: Outcome;
	/** Whether the turn ended early, and so hands its work to the next. */
	isKept: boolean;
	onInspect(agentId: string): void;
}

/** The calls of a turn that were meant to change something, and what became of each. */
export function WorkDone({ outcome: { actions, finished_tasks }, isKept, onInspect }: Props): ReactNode {
	const [whole, setWhole] = useState(false);
	const hasRun = actions.some(({ status }) => status === "ran" || status === "interrupted");
	const kept = [finished_tasks > 0 && plural(finished_tasks, "finished task"), hasRun && "the calls above"].filter(
		Boolean,
	);
	return (
		<>
			{actions.length > 0 && (
				<ul className="actions" aria-label="Tool calls">
					{actions.slice(0, whole ? undefined : ACTIONS_SHOWN).map(({ agent_id, name, input, status }, index) => (
						// biome-ignore lint/suspicious/noArrayIndexKey: they have no id, and hold no state
						<li key={index}>
							<button type="button" onClick={() => onInspect(agent_id)}>
								<span className="status">
									<StatusIcon status={STATES[status].looks} />
									{STATES[status].label}:
								</span>{" "}
								<code>{name}</code> <bdi className="muted">{shorten(listFields(input)[0]?.text ?? "", 60)}</bdi>
							</button>
						</li>
					))}
					{actions.length > ACTIONS_SHOWN && (
						<li>
							<button type="button" className="link" onClick={() => setWhole(!whole)}>
								{whole ? "Show fewer" : `Show all ${formatCount(actions.length)} calls`}
							</button>
						</li>
					)}
				</ul>
			)}
			{isKept && kept.length > 0 && (
				<p className="muted aside-line">A retry or your next message is given the results of {kept.join(" and ")}.</p>
			)}
		</>
	);
}
