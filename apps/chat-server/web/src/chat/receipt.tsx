import { formatCount, formatSeconds, plural } from "@fanmeter/metering/figures";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Outcome } from "../api/types.js";
import { formatRunCost } from "../ui/figures.js";
import { describePayoff, nameTasks } from "./payoff-words.js";
import { TurnStatus } from "./turn-status.js";
import type { NumberedRun } from "./use-turns.js";

type Trouble = Outcome["troubles"][number];
type Delegations = NonNullable<Outcome["delegations"]>;

const TROUBLE_NAMES = { failed: "failed", cut_off: "cut off", not_started: "never started" };
const DELEGATIONS_SHOWN = 3;

export const describeTrouble = ({ count, kind }: Trouble): string => `${plural(count, "task")} ${TROUBLE_NAMES[kind]}`;

interface Props {
	turn: NumberedRun;
	/** Whether its agents are the ones on show. */
	shown: boolean;
	onInspect(agentId?: string): void;
	/** Stands at the end of its first line. */
	children?: ReactNode;
}

/** What a turn took, which of its tasks went wrong, and whether delegating paid. Each part leads to its agents. */
export function Receipt({ turn, shown, onInspect, children }: Props): ReactNode {
	const { outcome } = turn;
	return (
		<div className="receipt">
			<div className="receipt-line">
				<button type="button" className="chip" aria-current={shown} onClick={() => onInspect()}>
					<span className="visually-hidden">Show the agents of turn {turn.number}: </span>
					<span className="facts">
						<TurnStatus run={turn} />
						<span>{plural(turn.agents, "agent")}</span>
						{outcome && outcome.seconds !== null && <span>{formatSeconds(outcome.seconds)}</span>}
						<span>{formatRunCost(turn)}</span>
						{turn.simulated && <span>simulated</span>}
					</span>
					<ChevronRight />
				</button>
				{outcome?.troubles.map((trouble) => (
					<TroubleChip key={trouble.kind} trouble={trouble} onInspect={onInspect} />
				))}
				{children}
			</div>
			{outcome?.delegations && <Payoffs delegations={outcome.delegations} onInspect={onInspect} />}
		</div>
	);
}

function TroubleChip({ trouble, onInspect }: { trouble: Trouble } & Pick<Props, "onInspect">): ReactNode {
	const presses = useRef(0);
	const { agent_ids, kind } = trouble;
	return (
		<button
			type="button"
			className="chip"
			data-trouble={kind}
			title={agent_ids.length > 1 ? "Show the next of them" : "Show why"}
			onClick={() => onInspect(agent_ids[presses.current++ % agent_ids.length])}
		>
			{describeTrouble(trouble)}
			<ChevronRight />
		</button>
	);
}

function Payoffs({ delegations, onInspect }: { delegations: Delegations } & Pick<Props, "onInspect">): ReactNode {
	const [whole, setWhole] = useState(false);
	if (delegations.length === 0) return null;
	return (
		<ul className="payoffs" aria-label="Whether each delegation paid">
			{delegations.slice(0, whole ? undefined : DELEGATIONS_SHOWN).map((delegation) => (
				<li key={delegation.agent_ids.join()}>
					<button type="button" onClick={() => onInspect(delegation.agent_ids[0])}>
						Delegating <bdi className="tasks">{nameTasks(delegation)}</bdi>
						{describePayoff(delegation)}
					</button>
				</li>
			))}
			{delegations.length > DELEGATIONS_SHOWN && (
				<li>
					<button type="button" className="link" onClick={() => setWhole(!whole)}>
						{whole ? "Show fewer" : `Show all ${formatCount(delegations.length)} delegations`}
					</button>
				</li>
			)}
		</ul>
	);
}
