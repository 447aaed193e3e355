import { dayNamer, type Meter } from "@fanmeter/metering";
import { formatBucketCost, formatCount, plural, shorten, shortenIds } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { type Bar, Bars } from "../charts/bars.js";
import { THREAD_SERIES } from "../charts/chart.js";
import { Command } from "../parts/command.js";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine, lastFolder } from "../parts/text.js";

export type Session = Meter["by_session"][string] & { id: string };

/** Dearest first. An object puts keys that look like whole numbers first, whatever their cost. */
export function listSessions({ by_session }: Meter): Session[] {
	return Object.entries(by_session)
		.map(([id, session]) => ({ ...session, id }))
		.sort((a, b) => b.cost_usd - a.cost_usd);
}

export function splitSession({ cost_usd, subagent_cost_usd }: Session): Bar["parts"] {
	return [
		{ ...THREAD_SERIES.main, name: "All but subagents", usd: cost_usd - subagent_cost_usd },
		{ ...THREAD_SERIES.subagent, usd: subagent_cost_usd },
	];
}

export function DearestSessions({ meter, top }: { meter: Meter; top: number }): ReactNode {
	const sessions = listSessions(meter);
	const [dearest, nameDay] = [sessions.slice(0, top), dayNamer()];
	const shortenId = shortenIds(Object.keys(meter.by_session));
	const mixed = sessions.some(({ simulated }) => !simulated);
	const bars = dearest.map((session): Bar => {
		const { id, title, project, last_time, simulated } = session;
		const facts = [
			last_time !== null && nameDay(last_time),
			project && lastFolder(project),
			mixed && simulated && "simulated",
		];
		const label = (
			<>
				<code>{inertLine(shortenId(id))}</code> {title && <bdi>{shorten(inertLine(title), 60)} </bdi>}
				<span className="aside">{inertLine(facts.filter(Boolean).join(" · "))}</span>
			</>
		);
		return { key: id, label, total: formatBucketCost(session), parts: splitSession(session) };
	});
	const hasProjects = dearest.some(({ project }) => project !== null);
	const table = (): ReactNode => (
		<Table
			label="The dearest sessions"
			columns={toColumns(
				["Session", ...(hasProjects ? ["Project"] : [])],
				["Cost", "Subagents' cost", "Subagents", "Requests"],
			)}
			rows={dearest}
			cells={(session) => [
				hasProjects ? session.id : shortenId(session.id),
				...(hasProjects ? [session.project ?? ""] : []),
				formatBucketCost(session),
				formatBucketCost({
					...session,
					cost_usd: session.subagent_cost_usd,
					lower_bound: session.lower_bound && session.subagents > 0,
				}),
				formatCount(session.subagents),
				formatCount(session.messages),
			]}
		/>
	);
	const note = (
		<>
			{formatCount(dearest.length)} of {plural(sessions.length, "session")}. Open one with{" "}
			<Command name="trace" rest="ID" />, or browse them all with <Command name="view" />.
		</>
	);
	return (
		<Section title="The dearest sessions" note={note}>
			<Bars bars={bars} simulated={meter.simulated} table={table} />
		</Section>
	);
}
