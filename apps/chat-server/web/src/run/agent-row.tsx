import { ChevronRight } from "lucide-react";
import type { CSSProperties, MouseEvent, ReactNode } from "react";
import { formatDuration, formatSpend, plural } from "../ui/figures.js";
import { StatusIcon } from "../ui/status.js";
import { type Clock, doing, statusOf } from "./activity.js";
import { headline, type Move, type Row } from "./rows.js";
import { Lane } from "./timeline.js";

export const ROW_HEIGHT = 42;
export const rowElementId = (agentId: string): string => `agent-${encodeURIComponent(agentId)}`;

interface Props {
	row: Row;
	top: number;
	clock: Clock;
	/** Whether the keyboard acts on this row. */
	current: boolean;
	selected: boolean;
	onMove(move: Move): void;
}

export function AgentRow({ row, top, clock, current, selected, onMove }: Props): ReactNode {
	const { agent, toolCalls } = row.activity;
	const status = statusOf(row.activity);
	const [goal, time] = [headline(agent.goal), formatDuration(clock.duration(agent))];
	const [own, subtree] = [formatSpend(agent.own, agent.status), formatSpend(agent.subtree, agent.status)];
	const delegated = agent.child_ids.length > 0;
	const calls = toolCalls.length > 0 ? [plural(toolCalls.length, "tool call")] : [];
	const onClick = ({ target }: MouseEvent): void =>
		onMove((target as Element).closest(".twisty svg") ? { toggle: row.id } : { select: row.id });
	return (
		// biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys
		<div
			id={rowElementId(row.id)}
			className="row"
			role="treeitem"
			aria-level={agent.depth + 1}
			aria-posinset={row.position}
			aria-setsize={row.siblings}
			aria-expanded={row.expanded}
			aria-selected={selected}
			data-current={current}
			style={{ top, height: ROW_HEIGHT, "--depth": agent.depth } as CSSProperties}
			onClick={onClick}
		>
			<div className="who">
				<span className="twisty">{row.expanded !== undefined && <ChevronRight />}</span>
				<StatusIcon status={status} />
				<span className="goal clip" title={goal} dir="auto">
					{goal}
				</span>
				<span className="row-facts clip">{[doing(row.activity), ...calls].join(" · ")}</span>
			</div>
			<Lane activity={row.activity} clock={clock} />
			{/* A name that changed with each tick of the clock would be read out again and again. */}
			<span className="time" aria-hidden={agent.status === "running"}>
				{time}
			</span>
			<span className="cost">
				{subtree}
				{delegated && <span className="visually-hidden"> with subagents, </span>}
				{delegated && <small>own {own}</small>}
			</span>
		</div>
	);
}
