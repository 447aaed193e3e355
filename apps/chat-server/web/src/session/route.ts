import { useSyncExternalStore } from "react";

export const HOME = "#/";
export const conversationHref = (id: string): string => `#/c/${id}`;

function subscribe(onChange: () => void): () => void {
	addEventListener("hashchange", onChange);
	return () => removeEventListener("hashchange", onChange);
}

export function useFragment(): string {
	return useSyncExternalStore(subscribe, () => location.hash);
}

export function useConversationId(): string | null {
	return /^#\/c\/([\w-]+)$/.exec(useFragment())?.[1] ?? null;
}

/** The token in a sign-in link, or in its fragment alone. */
export function tokenInLink(link: string): string | null {
	const fragment = /#(token=.*)/.exec(link)?.[1];
	// In a query, "+" is a space, but a token has none.
	return new URLSearchParams(fragment?.replaceAll("+", "%2B")).get("token");
}
