/** The browser's storage throws when it is full or switched off. */
export function ifPossible<Value>(use: () => Value): Value | undefined {
	try {
		return use();
	} catch {
		return undefined;
	}
}
