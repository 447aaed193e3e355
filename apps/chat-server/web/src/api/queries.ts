import {
	type InfiniteData,
	keepPreviousData,
	onlineManager,
	QueryClient,
	type UseInfiniteQueryResult,
	type UseQueryResult,
	useInfiniteQuery,
	useQuery,
	useQueryClient,
} from "@tanstack/react-query";
import { createContext, use, useCallback, useEffect, useRef, useSyncExternalStore } from "react";
import { type Client, isPassing, retryDelayMs } from "./client.js";
import type { Conversation, ConversationDetail, ConversationPage, Me } from "./types.js";

const POLL_MS = 2000;

// The browser's idea of "online" says nothing of a server on loopback. The client reports what it finds instead.
onlineManager.setEventListener(() => undefined);

export const ClientContext = createContext<Client | null>(null);
export const useClient = (): Client => use(ClientContext) as Client;

export function createQueryClient(): QueryClient {
	return new QueryClient({
		defaultOptions: {
			queries: { retry: (_, error) => isPassing(error), retryDelay: retryDelayMs, staleTime: 1000 },
			// A paused mutation would be sent later, unasked. Fail at once, and let the user decide.
			mutations: { networkMode: "always" },
		},
	});
}

export function useConnected(): boolean {
	return useSyncExternalStore(onlineManager.subscribe, () => onlineManager.isOnline());
}

/**
 * The one query that polls. Its `revision` tells when the others are out of date, as after a change on another device.
 * While the connection is lost they pause, and this one keeps asking until it is back.
 */
export function useMe(): UseQueryResult<Me> {
	const [client, queries] = [useClient(), useQueryClient()];
	const me = useQuery({
		queryKey: ["server", "me"],
		queryFn: () => client.json<Me>("me"),
		networkMode: "always",
		refetchInterval: POLL_MS,
	});
	const revision = me.data?.revision;
	const known = useRef(revision);
	useEffect(() => {
		if (known.current !== undefined) void queries.invalidateQueries({ queryKey: ["server", "conversations"] });
		known.current = revision;
	}, [queries, revision]);
	return me;
}

const paging = {
	initialPageParam: "",
	getNextPageParam: (page: { next_cursor: string | null }) => page.next_cursor,
};
const pageQuery = (limit: number, cursor: string, q = ""): URLSearchParams =>
	new URLSearchParams({ limit: String(limit), ...(cursor && { cursor }), ...(q && { q }) });

/** Those that hold every word of `search`. */
export function useConversations(search: string): UseInfiniteQueryResult<Conversation[]> {
	const client = useClient();
	return useInfiniteQuery({
		...paging,
		queryKey: ["server", "conversations", { search }],
		queryFn: ({ pageParam }) => client.json<ConversationPage>(`conversations?${pageQuery(30, pageParam, search)}`),
		select: ({ pages }) => pages.flatMap((page) => page.conversations),
		placeholderData: keepPreviousData,
	});
}

function joinPages({ pages }: InfiniteData<ConversationDetail>): ConversationDetail {
	return { ...(pages[0] as ConversationDetail), turns: pages.toReversed().flatMap((page) => page.turns) };
}

export function useConversation(id: string): UseInfiniteQueryResult<ConversationDetail> {
	const client = useClient();
	return useInfiniteQuery({
		...paging,
		queryKey: ["server", "conversations", id],
		queryFn: ({ pageParam }) => client.json<ConversationDetail>(`conversations/${id}?${pageQuery(20, pageParam)}`),
		select: joinPages,
	});
}

/** Asks again for all that a message, a stop or a run's end may have changed. */
export function useRefresh(): () => Promise<void> {
	const queries = useQueryClient();
	return useCallback(() => queries.invalidateQueries({ queryKey: ["server"] }), [queries]);
}
