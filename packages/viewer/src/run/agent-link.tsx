import { shorten } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Link } from "../parts/links.js";
import type { AgentActivity } from "./activity.js";

/** An agent by its label and the start of its task. */
export function AgentLink({ activity: { agent, label, title } }: { activity: AgentActivity }): ReactNode {
	return (
		<>
			<Link to={{ agent: agent.id }}>{label}</Link>
			{title !== label && (
				<span className="aside">
					{" "}
					<bdi>{shorten(title, 60)}</bdi>
				</span>
			)}
		</>
	);
}
