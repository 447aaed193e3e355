import { addBucket, type Bucket, emptyBucket, type Meter } from "@fanmeter/metering";
import { utcDay, utcMonday, utcMonth, utcYear } from "d3-time";

// Days are local already, so reading them as UTC keeps each on its own date.
const GRAINS = [
	{ unit: "day", interval: utcDay, most: 100 },
	{ unit: "week", interval: utcMonday, most: 80 },
	{ unit: "month", interval: utcMonth, most: 100 },
	{ unit: "year", interval: utcYear, most: Infinity },
] as const;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export interface Period {
	/** Its first and last days. */
	since: string;
	until: string;
	/** For an axis. */
	label: string;
	total: Bucket;
	/** One for each series. */
	parts: Bucket[];
}

export const isDay = (day: string): boolean => new Date(day).toJSON()?.slice(0, 10) === day;

const nameDay = (date: Date): string => date.toISOString().slice(0, 10);

/** One day's usage, sorted into the series that `seriesFor` gives each agent type. */
export function addDay(parts: Bucket[], meter: Meter, day: string, seriesFor: (type: string) => number): Bucket[] {
	for (const [type, bucket] of Object.entries(meter.by_day_and_agent_type[day] ?? {})) {
		const index = seriesFor(type);
		parts[index] ??= emptyBucket();
		addBucket(parts[index], bucket);
	}
	return parts;
}

/** Every day from the first to the last, idle ones too. Where days would be too thin to see, they are joined. */
export function listPeriods(meter: Meter, seriesFor: (type: string) => number): { unit: string; periods: Period[] } {
	const days = Object.keys(meter.by_day).filter(isDay).sort();
	if (days.length === 0) return { unit: "day", periods: [] };
	const [first, last] = [new Date(days[0] as string), new Date(days.at(-1) as string)];
	const { unit, interval } = GRAINS.find((grain) => grain.interval.count(first, last) < grain.most) ?? GRAINS[3];
	const start = interval.floor(first);
	const showsYear = start.getUTCFullYear() !== last.getUTCFullYear();
	const periods = interval.range(start, utcDay.offset(last)).map((date): Period => {
		const words = [
			(unit === "day" || unit === "week") && date.getUTCDate(),
			unit !== "year" && MONTHS[date.getUTCMonth()],
			showsYear && date.getUTCFullYear(),
		];
		const until = nameDay(utcDay.offset(interval.offset(date), -1));
		return { since: nameDay(date), until, label: words.filter(Boolean).join(" "), total: emptyBucket(), parts: [] };
	});
	for (const day of days) {
		const period = periods[interval.count(start, new Date(day))] as Period;
		addBucket(period.total, meter.by_day[day] as Bucket);
		addDay(period.parts, meter, day, seriesFor);
	}
	return { unit, periods };
}
