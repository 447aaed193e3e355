/**
 * Turns as they are read, by the model and on the page: in the order they were sent, except that a retry stands right
 * after the turn that it tries again. Takes them oldest first.
 */
export function inReadingOrder<Turn extends { id: string; retry_of: string | null }>(turns: Turn[]): Turn[] {
	const tries = new Map<string | null, Turn[]>();
	for (const turn of turns) {
		const earlier = tries.get(turn.retry_of) ?? [];
		earlier.push(turn);
		tries.set(turn.id, earlier);
	}
	return [...new Set(tries.values())].flat();
}
