import type { BillPart } from "@fanmeter/analysis";
import type { Meter } from "@fanmeter/metering";
import { formatCount, formatUsd, plural, shortenIds } from "@fanmeter/metering/figures";
import { type ReactNode, useMemo } from "react";
import { Section } from "../parts/layout.js";
import { Link } from "../parts/links.js";
import { inertLine } from "../parts/text.js";
import { labelPart, nameTrail, type Trail } from "./parts.js";
import { BillPicture, type Choice } from "./picture.js";

const FEW_SESSIONS = 3;

interface Props {
	bill: BillPart;
	simulated: boolean;
	/** Where it is given, the sessions behind each part are listed. */
	sessions?: Meter["by_session"];
	choice?: Choice;
	notes?: (string | null | undefined)[];
}

export function BillSection({ bill, simulated, sessions, choice, notes = [] }: Props): ReactNode {
	const shortenId = useMemo(() => shortenIds(Object.keys(sessions ?? {})), [sessions]);
	if (bill.cost_usd <= 0) return null;
	const listSessions = (trail: Trail): ReactNode => {
		const part = trail.at(-1) ?? bill;
		// As many for every file and command would make a page too large to mail.
		const shown = !choice && trail.length > 2 ? part.sessions.slice(0, FEW_SESSIONS) : part.sessions;
		const count = plural(part.session_count, "session");
		return (
			<>
				<p className="bill-trail">
					{shown.length < part.session_count ? `The dearest ${formatCount(shown.length)} of ${count}` : count}
					{trail.length > 0 && ` behind ${labelPart(part)}`}
				</p>
				<ol className="behind">
					{shown.map(({ id, cost_usd }) => (
						<li key={id}>
							<span className="clip">
								<Link to={{ session: id, part: nameTrail(trail) }}>
									<code>{inertLine(shortenId(id))}</code> <bdi>{inertLine(sessions?.[id]?.title ?? "")}</bdi>
								</Link>
							</span>
							<span className="right">{formatUsd(cost_usd)}</span>
						</li>
					))}
				</ol>
			</>
		);
	};
	return (
		<Section
			title="Where the money went"
			note={`Text costs its first write, and each later request that carries it. ${choice ? "Choose" : "Open"} a part for what is in it.`}
		>
			<BillPicture bill={bill} simulated={simulated} choice={choice} behind={sessions && listSessions} />
			{notes.some(Boolean) && <p className="note bill-note">{notes.filter(Boolean).join(" ")}</p>}
		</Section>
	);
}
