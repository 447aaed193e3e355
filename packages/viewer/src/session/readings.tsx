import { roughUsd } from "@fanmeter/analysis";
import { formatCompact, formatCount, plural } from "@fanmeter/metering/figures";
import { sort, sum } from "d3-array";
import type { ReactNode } from "react";
import type { Axis } from "../charts/axis.js";
import { percent } from "../charts/chart.js";
import { Fold } from "../parts/fold.js";
import { Table, toColumns } from "../parts/table.js";
import type { Step } from "./steps.js";

const MOST_MARKED = 100;

export const READING = { name: "Reading to delegate", colour: "var(--series-5)" };

type Reading = NonNullable<Step["request"]["reading"]> & { first: Step };

/** The stretches of reading that a subagent would have done for less, with the largest saving first. */
export function listReadings(steps: Step[]): Reading[] {
	const readings = steps.flatMap((first) => (first.request.reading ? { ...first.request.reading, first } : []));
	return sort(readings, ({ saves_usd }) => -saves_usd);
}

const nameRequests = ({ first: { number }, requests }: Reading): string =>
	requests > 1 ? `${formatCount(number)} to ${formatCount(number + requests - 1)}` : formatCount(number);

export function ReadingMarks({ readings, x }: { readings: Reading[]; x: Axis }): ReactNode {
	return readings.slice(0, MOST_MARKED).map((reading) => {
		const { first, requests, tokens, saves_usd } = reading;
		const [from, to] = [x.at(first.index - 0.5), Math.min(1, x.at(first.index + requests - 0.5))];
		const title = `Request ${nameRequests(reading)} read ${formatCompact(tokens)} tokens. A subagent would have saved about ${roughUsd(saves_usd)}.`;
		return (
			<i
				key={first.number}
				className="reading-mark"
				title={title}
				style={{ left: percent(from), width: percent(to - from) }}
			/>
		);
	});
}

export function ReadingList({ readings }: { readings: Reading[] }): ReactNode {
	if (readings.length === 0) return null;
	const tokens = formatCompact(sum(readings, (reading) => reading.tokens));
	const stretches = readings.length === 1 ? "1 stretch" : `${formatCount(readings.length)} stretches`;
	return (
		<Fold
			name="readings"
			summary={`${stretches} of reading, ${tokens} tokens in all, would have cost less in a subagent`}
		>
			{() => (
				<Table
					label="Reading to delegate"
					columns={toColumns(["Requests"], ["Read", "Carried by", "Would save"])}
					rows={readings}
					first={10}
					cells={(reading) => [
						nameRequests(reading),
						`${formatCompact(reading.tokens)} tokens`,
						plural(reading.later_requests, "request"),
						`about ${roughUsd(reading.saves_usd)}`,
					]}
				/>
			)}
		</Fold>
	);
}
