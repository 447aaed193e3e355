import { dayNamer } from "@fanmeter/metering";
import { timeDay } from "d3-time";
import type { ReactNode } from "react";
import type { Place } from "../parts/links.js";
import { replacePlace, toAddress } from "./place.js";

const LENGTHS = [7, 30, 90];

export function PeriodPicker({ place }: { place: Place }): ReactNode {
	const nameDay = dayNamer();
	const choices = [
		...LENGTHS.map((days) => ({ name: `${days} days`, since: nameDay(+timeDay.offset(new Date(), 1 - days)) })),
		{ name: "All", since: undefined },
	];
	const day = (field: "since" | "until", label: string): ReactNode => (
		<input
			type="date"
			aria-label={label}
			max="9999-12-31"
			value={place[field] ?? ""}
			onChange={({ target }) => replacePlace({ ...place, [field]: target.value })}
		/>
	);
	return (
		<nav className="period" aria-label="Period">
			<span className="choices">
				{choices.map(({ name, since }) => (
					<a
						key={name}
						href={toAddress({ ...place, since, until: undefined })}
						aria-current={since === place.since && !place.until}
					>
						{name}
					</a>
				))}
			</span>
			<span className="days">
				{day("since", "First day")} to {day("until", "Last day")}
			</span>
		</nav>
	);
}
