import { useSyncExternalStore } from "react";

export const HOME = "#/";
export const conversationHref = (id: string, turn?: number): string => `#/c/${id}${turn ? `/${turn}` : ""}`;

function subscribe(onChange: () => void): () => void {
	addEventListener("hashchange", onChange);
	return () => removeEventListener("hashchange", onChange);
}

export function useFragment(): string {
	return useSyncExternalStore(subscribe, () => location.hash);
}

/** The open conversation, and the turn in it that a search led to. */
export function useRoute(): { id: string | null; turn: number | null } {
	const [, id = null, turn] = /^#\/c\/([\w-]+)(?:\/(\d+))?$/.exec(useFragment()) ?? [];
	return { id, turn: turn ? Number(turn) : null };
}

/** The token in a sign-in link, or in its fragment alone. */
export function tokenInLink(link: string): string | null {
	const fragment = /#(token=.*)/.exec(link)?.[1];
	// In a query, "+" is a space, but a token has none.
	return new URLSearchParams(fragment?.replaceAll("+", "%2B")).get("token");
}
