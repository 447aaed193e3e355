import { useSyncExternalStore } from "react";

let printing = false;

function watchPrinting(onChange: () => void): () => void {
	const listener = ({ type }: Event): void => {
		printing = type === "beforeprint";
		onChange();
	};
	const stop = new AbortController();
	for (const type of ["beforeprint", "afterprint"]) addEventListener(type, listener, { signal: stop.signal });
	return () => stop.abort();
}

/** True in print and in a page with no script, where nothing can be drawn later, so all must be drawn now. */
export function useOnPaper(): boolean {
	return useSyncExternalStore(
		watchPrinting,
		() => printing,
		() => true,
	);
}
