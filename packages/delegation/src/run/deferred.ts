export interface Deferred<Value = void> {
	promise: Promise<Value>;
	resolve: (value: Value | Promise<Value>) => void;
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred<Value = void>(): Deferred<Value> {
	let resolve!: Deferred<Value>["resolve"];
	const promise = new Promise<Value>((settle) => {
		resolve = settle;
	});
	return { promise, resolve };
}
