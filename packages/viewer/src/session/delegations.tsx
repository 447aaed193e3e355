import type { Delegation } from "@fanmeter/analysis";
import { formatCount } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { DelegationTable } from "../advice/delegation-table.js";
import { Section } from "../parts/layout.js";
import type { AgentActivity } from "../run/activity.js";
import { AgentLink } from "../run/agent-link.js";

interface Props {
	delegations: Delegation[];
	agents: AgentActivity[];
}

export function DelegationSection({ delegations, agents }: Props): ReactNode {
	if (delegations.length === 0) return null;
	const byId = new Map(agents.map((activity) => [activity.agent.id, activity]));
	const who = ({ agent_ids: [id = "", ...others] }: Delegation): ReactNode => {
		const first = byId.get(id);
		return (
			<>
				{first && <AgentLink activity={first} />}
				{others.length > 0 && ` and ${formatCount(others.length)} more`}
			</>
		);
	};
	return (
		<Section
			title="Did each delegation pay?"
			note="Each reply that started subagents, replayed as if its agent had done their work itself."
		>
			<DelegationTable delegations={delegations} who={who} />
		</Section>
	);
}
