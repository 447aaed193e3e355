const HOUR = "2026-01-01T00:".length;
const WHOLE = "2026-01-01T00:00:00.000Z".length;
const AFTER_HOUR = /[0-5]\d:[0-5]\d\.\d{3}Z/y;

let hour = "";
let hourStart = Number.NaN;

/** `Date.parse`, which is slow, and so is asked only once for a run of rows in the same hour. */
export function parseTime(text: string): number {
	AFTER_HOUR.lastIndex = HOUR;
	if (text.length !== WHOLE || !AFTER_HOUR.test(text)) return Date.parse(text);
	const own = text.slice(0, HOUR);
	if (own !== hour) {
		hour = own;
		hourStart = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):$/.test(own) ? Date.parse(`${own}00:00.000Z`) : Number.NaN;
	}
	if (Number.isNaN(hourStart)) return Date.parse(text);
	const seconds = readDigits(text, HOUR, 2) * 60 + readDigits(text, HOUR + 3, 2);
	return hourStart + seconds * 1000 + readDigits(text, HOUR + 6, 3);
}

function readDigits(text: string, start: number, count: number): number {
	let number = 0;
	for (let at = start; at < start + count; at++) number = number * 10 + text.charCodeAt(at) - 0x30;
	return number;
}
