import { timeAgent } from "@fanmeter/analysis";
import { formatSeconds, plural } from "@fanmeter/metering/figures";
import { ChevronRight } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { StatusIcon } from "../parts/status.js";
import { type AgentActivity, findModel } from "./activity.js";
import type { Clock } from "./clock.js";
import { describeDoing, findStatus, formatSpendSoFar } from "./doing.js";
import { Lane } from "./timeline.js";
import { Verdict } from "./verdict.js";

/** Shorter waits are the client's own turning round. */
export const LEAST_WAIT_SECONDS = 0.05;

export interface AgentProps {
	activity: AgentActivity;
	clock: Clock;
	now?: number;
}

/** The cells of an agent's row: who it is, its lane, its time and its cost. `folds` gives it a handle. */
export function AgentCells({ activity, clock, now, folds }: AgentProps & { folds: boolean }): ReactNode {
	const { agent, toolCalls, title, label, delegation } = activity;
	const time = timeAgent(activity, clock);
	const delegated = agent.child_ids.length > 0;
	const calls = toolCalls.length > 0 && plural(toolCalls.length, "tool call");
	const facts = [title !== label && label, findModel(activity), calls].filter(Boolean).join(" · ");
	const doing = describeDoing(activity, now) + (facts && " · ");
	return (
		<>
			<span className="who" style={{ "--depth": agent.depth } as CSSProperties}>
				<span className="twisty">{folds && <ChevronRight />}</span>
				<StatusIcon status={findStatus(activity)} />
				<span className="row-title">
					<span className="goal clip" title={title} dir="auto">
						{title}
					</span>
					{delegation?.agent_ids[0] === agent.id && delegation.saved_low_usd !== null && (
						<Verdict of={delegation} groupSize={delegation.agent_ids.length} />
					)}
				</span>
				<span className="row-facts clip" title={doing + facts}>
					<span className={agent.status === "completed" ? "visually-hidden" : "doing"}>{doing}</span>
					{facts}
				</span>
			</span>
			<Lane activity={activity} clock={clock} />
			{/* A name that changed with each tick of the clock would be read out again and again. */}
			<span className="time" aria-hidden={agent.status === "running"}>
				{time && formatSeconds(time.seconds)}
				{time && time.waited >= LEAST_WAIT_SECONDS && <small> waited {formatSeconds(time.waited)}</small>}
			</span>
			<span className="cost">
				{formatSpendSoFar(agent.subtree, agent.status)}
				{delegated && <span className="visually-hidden"> with subagents, </span>}
				{delegated && <small>own {formatSpendSoFar(agent.own, agent.status)}</small>}
			</span>
		</>
	);
}
