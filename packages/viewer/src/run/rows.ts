import { sort } from "d3-array";
import { STATUS_LABELS } from "../parts/status.js";
import { type AgentActivity, findModel } from "./activity.js";
import { findStatus } from "./doing.js";
import { nameVerdict } from "./verdict.js";

export interface Row {
	id: string;
	activity: AgentActivity;
	/** From 1, among the siblings on show. */
	position: number;
	siblings: number;
	/** Undefined when it has no children to show. */
	expanded: boolean | undefined;
}

export type Order = "time" | "cost";

export interface View {
	collapsed: ReadonlySet<string>;
	filter: string;
	/** Left out, siblings stand as they started. */
	order?: Order;
}

/**
 * The tree's visible rows, each parent followed by its children. A filter keeps its matches and their ancestors.
 * Among siblings, the one that weighs most comes first.
 */
export function visibleRows(
	agents: Map<string, AgentActivity>,
	{ collapsed, filter }: View,
	weigh: (activity: AgentActivity) => number = () => 0,
): Row[] {
	const kept = filter.trim() ? matching(agents, filter.trim().toLowerCase()) : agents;
	const rows: Row[] = [];
	const visit = (ids: string[]): void => {
		for (const [index, id] of sort(ids, (id) => -weigh(agents.get(id) as AgentActivity)).entries()) {
			const activity = agents.get(id) as AgentActivity;
			const children = activity.agent.child_ids.filter((child) => kept.has(child));
			const expanded = children.length > 0 ? !collapsed.has(id) : undefined;
			rows.push({ id, activity, position: index + 1, siblings: ids.length, expanded });
			if (expanded) visit(children);
		}
	};
	const roots = [...agents.values()].filter(({ agent }) => agent.parent_id === null && kept.has(agent.id));
	visit(roots.map(({ agent }) => agent.id));
	return rows;
}

function matching(agents: Map<string, AgentActivity>, needle: string): Set<string> {
	const kept = new Set<string | null>();
	// Children come after their parents, so going backwards carries a match up to the root.
	for (const activity of [...agents.values()].reverse()) {
		const { agent, title, label, delegation } = activity;
		const { id, parent_id } = agent;
		const words = [
			title,
			label,
			findModel(activity),
			STATUS_LABELS[findStatus(activity)],
			delegation && nameVerdict(delegation),
		];
		const text = words.join("\n").toLowerCase();
		if (kept.has(id) || text.includes(needle)) kept.add(id).add(parent_id);
	}
	return kept as Set<string>;
}

export type KeyAction = { select: string } | { toggle: string };

const PAGE_ROWS = 10;

/** What a key does in the tree, after the tree view pattern of the ARIA Authoring Practices Guide. */
export function actionFor(key: string, rows: Row[], at: number): KeyAction | undefined {
	const row = rows[at];
	if (!row) return undefined;
	const goTo = (index: number): KeyAction => ({
		select: (rows[Math.max(0, Math.min(index, rows.length - 1))] as Row).id,
	});
	switch (key) {
		case "ArrowDown":
			return goTo(at + 1);
		case "ArrowUp":
			return goTo(at - 1);
		case "PageDown":
			return goTo(at + PAGE_ROWS);
		case "PageUp":
			return goTo(at - PAGE_ROWS);
		case "Home":
			return goTo(0);
		case "End":
			return goTo(rows.length);
		case "ArrowRight":
			return row.expanded === false ? { toggle: row.id } : goTo(row.expanded ? at + 1 : at);
		case "ArrowLeft":
			return row.expanded ? { toggle: row.id } : { select: row.activity.agent.parent_id ?? row.id };
		case "Enter":
		case " ":
			return row.expanded === undefined ? goTo(at) : { toggle: row.id };
		default:
			return key.length === 1 ? nextStartingWith(key, [...rows.slice(at + 1), ...rows.slice(0, at)]) : undefined;
	}
}

function nextStartingWith(letter: string, rows: Row[]): KeyAction | undefined {
	const found = rows.find(({ activity }) => activity.title.toLowerCase().startsWith(letter.toLowerCase()));
	return found && { select: found.id };
}
