import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import { sleep } from "./client.js";
import { useRefresh } from "./queries.js";

/** Longer than the gap within a double click or tap. */
const SETTLE_MS = 700;
const mutationKey = ["press"];

interface Press<Given> {
	press(given: Given): void;
	/** This button's own request is under way. */
	isPending: boolean;
	/** Some button's is, or has only just ended. */
	isHeld: boolean;
	error: Error | null;
}

/**
 * For the buttons that act on a run. Each makes way for another, such as the next turn's Stop or the next call's
 * Approve, which the second half of a double press would land on. So one press holds them all for a moment.
 */
export function usePress<Given = void>(request: (given: Given) => Promise<unknown>): Press<Given> {
	const [queries, refresh] = [useQueryClient(), useRefresh()];
	const { mutate, isPending, error } = useMutation({
		mutationKey,
		mutationFn: request,
		onSettled: (_answer, error) => {
			void refresh();
			return error ? undefined : sleep(SETTLE_MS);
		},
	});
	return {
		press: (given) => void (queries.isMutating({ mutationKey }) || mutate(given)),
		isPending,
		isHeld: useIsMutating({ mutationKey }) > 0,
		error,
	};
}
