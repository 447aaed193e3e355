/** Reads a run of digits, at a fraction of the cost of `Number`. */
export function digits(token: string): number {
	let value = 0;
	for (let at = 0; at < token.length; at++) value = value * 10 + token.charCodeAt(at) - 48;
	return value;
}

export function decode(bytes: string): string {
	return Buffer.from(bytes, "latin1").toString();
}

/** Reads string tokens that mostly repeat. Parsing copies one, where a slice would keep its whole chunk alive. */
export class Texts {
	#token = "";
	#text = "";

	read(token: string): string {
		if (token !== this.#token) {
			this.#token = token;
			this.#text = JSON.parse(token);
		}
		return this.#text;
	}
}

/** The milliseconds that each character of `12:34:56.789` stands for. */
const PLACES = [36e6, 36e5, 0, 6e5, 6e4, 0, 1e4, 1e3, 0, 100, 10, 1];

/** Reads tokens such as `"2026-09-01T12:34:56.789Z"`, and leaves only each new day to `Date.parse`. NaN for no such day. */
export class Times {
	#day = "";
	#midnight = Number.NaN;

	read(token: string): number {
		const day = token.slice(1, 11);
		if (day !== this.#day) {
			this.#day = day;
			this.#midnight = Date.parse(`${day}T00:00:00.000Z`);
		}
		let time = this.#midnight;
		for (let at = 0; at < PLACES.length; at++) time += (token.charCodeAt(12 + at) - 48) * (PLACES[at] as number);
		return time;
	}
}
