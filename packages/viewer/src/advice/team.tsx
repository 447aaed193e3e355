import { type AdviceReport, type Person, roughTokens, roughUsd } from "@fanmeter/analysis";
import { formatCount, formatUsd } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Section } from "../parts/layout.js";
import { Link } from "../parts/links.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine } from "../parts/text.js";

const SORTS: Record<string, (person: Person) => number | null> = {
	Cost: ({ cost_usd }) => cost_usd,
	Sessions: ({ sessions }) => sessions,
	"Starts with": ({ floor_tokens }) => floor_tokens,
	"Could save": ({ together }) => together.estimate_usd,
};

/** Settings are each person's own, so this shows who differs. */
export function TeamSection({ report: { people, says } }: { report: AdviceReport }): ReactNode {
	if (people.length < 2) return null;
	return (
		<Section title="By person" note={says.team && inertLine(says.team)}>
			<Table
				label="By person"
				columns={toColumns(["Person"], Object.keys(SORTS))}
				rows={people}
				sorts={SORTS}
				first={10}
				cells={({ user, cost_usd, sessions, floor_tokens, together }) => [
					user === null ? (
						"not named"
					) : (
						<Link key="user" to={{ user }}>
							{inertLine(user)}
						</Link>
					),
					formatUsd(cost_usd),
					formatCount(sessions),
					floor_tokens === null ? "" : `${roughTokens(floor_tokens)} tokens`,
					`about ${roughUsd(together.estimate_usd)}`,
				]}
			/>
		</Section>
	);
}
