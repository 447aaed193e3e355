/** A call made while an equal one is under way gets that one's result, so that many tabs cost no more than one. */
export function shareCalls<Argument, Result>(call: (argument: Argument) => Promise<Result>): typeof call {
	const pending = new Map<string, Promise<Result>>();
	return (argument) => {
		const key = JSON.stringify(argument);
		const result = pending.get(key) ?? call(argument).finally(() => pending.delete(key));
		pending.set(key, result);
		return result;
	};
}
