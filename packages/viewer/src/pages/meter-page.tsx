import { growBill } from "@fanmeter/analysis";
import { BillSection } from "../bill/history-bill.js";
import { isResultSplit, ResultSection, type ResultSplit } from "../history/cause-splits.js";
import { DaySection } from "../history/days.js";
import { DearestSessions } from "../history/sessions.js";
import { SplitSection, type TableSplit, UsualSplits } from "../history/splits.js";
import { MeterSummary } from "../history/summary.js";
import { Warnings } from "../parts/layout.js";
import { type PageMeter, shareableMeter } from "../share/meter.js";
import { type PageOptions, renderPage } from "./page.js";

const MOST_SESSIONS = 2000;

export interface MeterPageOptions extends PageOptions {
	/** How many sessions to draw. */
	top?: number;
	/** Shows these splits alone, in full. */
	by?: (TableSplit | ResultSplit | "cause" | "prefix" | "day" | "session")[];
}

export function renderMeterPage(
	whole: PageMeter,
	{ detail = false, paths, top = 10, by }: MeterPageOptions = {},
): string {
	const meter = detail ? whole : shareableMeter(whole);
	const children = (
		<>
			<MeterSummary meter={meter} />
			{meter.sessions > 0 && (
				<>
					{(by?.some((split) => split === "cause" || split === "prefix") ?? true) && (
						<BillSection
							bill={growBill(meter.cause_rows ?? [])}
							simulated={meter.simulated}
							sessions={meter.by_session}
						/>
					)}
					{(by?.includes("day") ?? true) && <DaySection meter={meter} />}
					{(by?.includes("session") ?? true) && <DearestSessions meter={meter} top={by ? MOST_SESSIONS : top} />}
					{by === undefined && <UsualSplits meter={meter} withProjects={detail} />}
					{by?.map((split) => {
						if (split === "cause" || split === "prefix" || split === "day" || split === "session") return null;
						if (!isResultSplit(split)) return <SplitSection key={split} meter={meter} split={split} />;
						return (
							<ResultSection key={split} split={split} costs={meter[`by_${split}`]} billUsd={meter.totals.cost_usd} />
						);
					})}
				</>
			)}
			<Warnings warnings={meter.warnings} />
		</>
	);
	const simulated = Object.values(meter.by_session).map((session) => session.simulated);
	return renderPage({ command: "meter", detail, paths, simulated, children });
}
