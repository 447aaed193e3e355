import type { Meter } from "@fanmeter/metering";
import { memo, type ReactNode } from "react";
import { ChangeSection } from "../advice/changes.js";
import { PayoffSection } from "../advice/payoff.js";
import { ClassSection } from "../advice/spending.js";
import { DaySection } from "../history/days.js";
import { UsualSplits } from "../history/splits.js";
import { MeterSummary } from "../history/summary.js";
import { Section, SimulationNotice, Warnings } from "../parts/layout.js";
import type { Place } from "../parts/links.js";
import { useApi } from "./api.js";
import { useArrival } from "./place.js";
import { SessionList } from "./session-list.js";

export function HistoryPage({ meter, place }: { meter: Meter; place: Place }): ReactNode {
	const { since, until } = place;
	const { data: report, error } = useApi("advice", { since, until });
	useArrival("History");
	return (
		<>
			<SimulationNotice simulated={Object.values(meter.by_session).map(({ simulated }) => simulated)} />
			<MeterSummary meter={meter} />
			{meter.sessions === 0 ? (
				<p className="lead">{since || until ? "Choose a longer period." : "Sessions appear here as they run."}</p>
			) : (
				<>
					<Days meter={meter} />
					{report ? (
						<>
							<PayoffSection report={report} />
							<ChangeSection report={report} />
						</>
					) : (
						<Section title="Did delegating pay?" note={error?.message ?? "Replaying your history…"} />
					)}
					<SessionList meter={meter} place={place} />
					{report && <ClassSection report={report} />}
					<Splits meter={meter} withProjects />
				</>
			)}
			<Warnings warnings={meter.warnings} />
		</>
	);
}

// Each key that is typed into the search draws the page again.
const [Days, Splits] = [memo(DaySection), memo(UsualSplits)];
