/** Null when any part is unknown. */
export function sumKnown(values: (number | null)[]): number | null {
	return values.reduce((sum, value) => (sum === null || value === null ? null : sum + value), 0);
}
