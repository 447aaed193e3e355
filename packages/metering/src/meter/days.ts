export const UNKNOWN = "unknown";

/** Names the local day of a time. Requests come in runs on one day, so the last answer is kept. */
export function dayNamer(): (time: number | null) => string {
	let [start, end, name] = [0, 0, UNKNOWN];
	return (time) => {
		if (time === null) return UNKNOWN;
		if (time >= start && time < end) return name;
		const date = new Date(time);
		const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
		[start, end] = [new Date(year, month, day).getTime(), new Date(year, month, day + 1).getTime()];
		name = `${year}-${String(month + 1).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
		return name;
	};
}

/** Local days as YYYY-MM-DD, both included. */
export interface DayRange {
	since?: string;
	until?: string;
}

export function inRange(day: string, { since, until }: DayRange): boolean {
	if (day === UNKNOWN) return since === undefined && until === undefined;
	return day >= (since ?? day) && day <= (until ?? day);
}
