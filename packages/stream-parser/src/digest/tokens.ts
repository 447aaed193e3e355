/** Reads a run of digits, at a fraction of the cost of `Number`. */
export function digits(token: string, start = 0, end = token.length): number {
	let value = 0;
	for (let at = start; at < end; at++) value = value * 10 + token.charCodeAt(at) - 48;
	return value;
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
		const seconds = (digits(token, 12, 14) * 60 + digits(token, 15, 17)) * 60 + digits(token, 18, 20);
		return this.#midnight + seconds * 1000 + digits(token, 21, 24);
	}
}
