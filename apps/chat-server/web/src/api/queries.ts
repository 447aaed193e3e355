import {
	type InfiniteData,
	onlineManager,
	QueryClient,
	type UseInfiniteQueryResult,
	type UseMutationResult,
	type UseQueryResult,
	useInfiniteQuery,
	useMutation,
	useQuery,
	useQueryClient,
} from "@tanstack/react-query";
import { createContext, use, useCallback, useSyncExternalStore } from "react";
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

/** While the connection is lost, other queries pause, and this one keeps asking until it is back. */
export function useMe({ spending }: { spending: boolean }): UseQueryResult<Me> {
	const client = useClient();
	const connected = useConnected();
	return useQuery({
		queryKey: ["server", "me"],
		queryFn: () => client.json<Me>("me"),
		networkMode: "always",
		refetchInterval: spending || !connected ? POLL_MS : 60_000,
	});
}

const paging = {
	initialPageParam: "",
	getNextPageParam: (page: { next_cursor: string | null }) => page.next_cursor,
};
const pageQuery = (limit: number, cursor: string): URLSearchParams =>
	new URLSearchParams({ limit: String(limit), ...(cursor && { cursor }) });

export function useConversations(): UseInfiniteQueryResult<Conversation[]> {
	const client = useClient();
	return useInfiniteQuery({
		...paging,
		queryKey: ["server", "conversations"],
		queryFn: ({ pageParam }) => client.json<ConversationPage>(`conversations?${pageQuery(30, pageParam)}`),
		select: ({ pages }) => pages.flatMap((page) => page.conversations),
		refetchInterval: ({ state }) =>
			state.data?.pages.some((page) => page.conversations.some(({ active }) => active)) ? POLL_MS : false,
	});
}

function joinPages({ pages }: InfiniteData<ConversationDetail>): ConversationDetail {
	return { ...(pages[0] as ConversationDetail), turns: pages.toReversed().flatMap((page) => page.turns) };
}

export function useConversation(id: string): UseInfiniteQueryResult<ConversationDetail> {
	const client = useClient();
	return useInfiniteQuery({
		...paging,
		queryKey: ["server", "conversation", id],
		queryFn: ({ pageParam }) => client.json<ConversationDetail>(`conversations/${id}?${pageQuery(20, pageParam)}`),
		select: joinPages,
	});
}

/** Asks again for all that a message, a stop or a run's end may have changed. */
export function useRefresh(): () => void {
	const queries = useQueryClient();
	return useCallback(() => void queries.invalidateQueries({ queryKey: ["server"] }), [queries]);
}

export function useStop(runId: string): UseMutationResult<unknown, Error, void> {
	const client = useClient();
	return useMutation({
		mutationFn: () => client.json(`runs/${runId}/cancel`, { method: "POST" }),
		onSuccess: useRefresh(),
	});
}

export function useDelete(conversationId: string): UseMutationResult<unknown, Error, void> {
	const client = useClient();
	return useMutation({
		mutationFn: () => client.fetch(`conversations/${conversationId}`, { method: "DELETE" }),
		onSettled: useRefresh(),
	});
}
