// Nearly every row has a time, and making a string of it for `Date.parse` costs more than the rest of the row.
const LENGTH: usize = 24;
const NO_DIGIT: u32 = 10_000;

/** The milliseconds of a time as `toISOString` writes it. NaN for any other text, which `Date.parse` may still know. */
export function readTime(start: usize, length: usize): f64 {
	if (length !== LENGTH) return f64.NaN;
	const year = readField(start, 4, 0x2d); // -
	const month = readField(start + 5, 2, 0x2d);
	const day = readField(start + 8, 2, 0x54); // T
	const hour = readField(start + 11, 2, 0x3a); // :
	const minute = readField(start + 14, 2, 0x3a);
	const second = readField(start + 17, 2, 0x2e); // .
	const millisecond = readField(start + 20, 3, 0x5a); // Z
	if (year - 1 > 9998 || month - 1 > 11 || day - 1 > 30) return f64.NaN;
	if (hour > 23 || minute > 59 || second > 59 || millisecond > 999) return f64.NaN;
	return <f64>countDays(year, month, day) * 86_400_000 + (((hour * 60 + minute) * 60 + second) * 1000 + millisecond);
}

function readField(start: usize, digits: usize, after: u8): u32 {
	let value: u32 = 0;
	for (let at = start; at < start + digits; at++) {
		const digit = <u32>load<u8>(at) - 0x30;
		if (digit > 9) return NO_DIGIT;
		value = value * 10 + digit;
	}
	return load<u8>(start + digits) === after ? value : NO_DIGIT;
}

/** Since 1970. Years are counted from March, so that a leap day is its year's last. */
function countDays(year: u32, month: u32, day: u32): i32 {
	const years = month < 3 ? year - 1 : year;
	const months = month < 3 ? month + 9 : month - 3;
	return <i32>(years * 365 + years / 4 - years / 100 + years / 400 + (months * 153 + 2) / 5 + day) - 719_469;
}
