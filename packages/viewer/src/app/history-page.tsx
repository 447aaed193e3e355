import { describeRebuilds, describeUnused } from "@fanmeter/analysis";
import { memo, type ReactNode } from "react";
import { ChangeSection } from "../advice/changes.js";
import { PayoffSection } from "../advice/payoff.js";
import { TeamSection } from "../advice/team.js";
import { BillSection } from "../bill/history-bill.js";
import { DaySection } from "../history/days.js";
import { UsualSplits } from "../history/splits.js";
import { MeterSummary } from "../history/summary.js";
import { Section, SimulationNotice, Warnings } from "../parts/layout.js";
import { type HistoryAnswer, useApi } from "./api.js";
import { chooseInAddress, selectionOf, useArrival } from "./place.js";
import { type HistoryProps, SessionList } from "./session-list.js";

export function HistoryPage({ meter, bill, place, isCurrent }: HistoryProps & HistoryAnswer): ReactNode {
	const { since, until } = place;
	const { data: advice, error } = useApi("advice", selectionOf(place));
	const report = advice?.report;
	useArrival("History");
	return (
		<>
			<SimulationNotice simulated={Object.values(meter.by_session).map(({ simulated }) => simulated)} />
			<MeterSummary meter={meter} />
			{meter.sessions === 0 ? (
				<p className="lead">{since || until ? "Choose a longer period." : "Sessions appear here as they run."}</p>
			) : (
				<>
					{advice ? (
						<ChangeSection {...advice} />
					) : (
						<Section title="What to change" note={error?.message ?? "Replaying your history…"} />
					)}
					{report && <TeamSection report={report} />}
					<BillSection
						bill={bill}
						simulated={meter.simulated}
						sessions={meter.by_session}
						choice={chooseInAddress(place)}
						notes={report && [describeUnused(report), describeRebuilds(report)]}
					/>
					{report && <PayoffSection report={report} />}
					<SessionList meter={meter} place={place} isCurrent={isCurrent} />
					<Days meter={meter} />
					<Splits meter={meter} withProjects />
				</>
			)}
			<Warnings warnings={meter.warnings} />
		</>
	);
}

// Each key that is typed into the search draws the page again.
const [Days, Splits] = [memo(DaySection), memo(UsualSplits)];
