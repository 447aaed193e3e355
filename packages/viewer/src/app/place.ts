import { useLayoutEffect, useMemo, useSyncExternalStore } from "react";
import type { Choice } from "../bill/picture.js";
import type { PageMemory } from "../parts/kept.js";
import type { Place } from "../parts/links.js";
import type { Selection } from "./api.js";

const FIELDS = ["session", "agent", "since", "until", "user", "project", "search", "sort", "part"] as const;

export function toAddress(place: Place): string {
	return `#${new URLSearchParams(FIELDS.flatMap((field) => (place[field] ? [[field, place[field]]] : [])))}`;
}

export const selectionOf = ({ since, until, user, project }: Place): Selection => ({ since, until, user, project });

function watchAddress(onChange: () => void): () => void {
	// Unlike hashchange, this comes before the browser restores the scroll, so the page is there to be scrolled.
	addEventListener("popstate", onChange);
	return () => removeEventListener("popstate", onChange);
}

export function usePlace(): Place {
	const hash = useSyncExternalStore(watchAddress, () => location.hash);
	return useMemo(() => Object.fromEntries(new URLSearchParams(hash.slice(1))), [hash]);
}

/** Changes the address without a step for Back, as typing a search should. */
export function replacePlace(place: Place): void {
	history.replaceState(history.state, "", toAddress(place));
	dispatchEvent(new PopStateEvent("popstate"));
}

export const chooseInAddress = (place: Place): Choice => ({
	part: place.part,
	choose: (part) => replacePlace({ ...place, part }),
});

const memories = new Map<string, PageMemory>();

/** A copy goes into the browser's history, from which it comes back after a reload. */
export function findMemory(page: string): PageMemory {
	const known = memories.get(page);
	if (known) return known;
	const values = new Map<string, unknown>(history.state?.values);
	const keep = (key: string, value: unknown): void =>
		history.replaceState({ ...history.state, values: values.set(key, value) }, "");
	memories.set(page, { values, keep });
	return findMemory(page);
}

/** Names the tab. A page that is new starts at its top, with the keyboard at its heading, or back in its tree. */
export function useArrival(title: string): void {
	useLayoutEffect(() => {
		document.title = `${title} · fanmeter`;
	}, [title]);
	useLayoutEffect(() => {
		if (!history.state?.visited) scrollTo(0, 0);
		history.replaceState({ ...history.state, visited: true }, "");
		const tree = document.querySelector<HTMLElement>("[role=tree][data-has-selection=true]");
		(tree ?? document.querySelector("h1"))?.focus({ preventScroll: true });
	}, []);
}
