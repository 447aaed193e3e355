import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { searchTerms } from "../../../src/turn/search-text.js";

interface Search {
	text: string;
	terms: string[];
	change(text: string): void;
}

const SearchContext = createContext<Search | null>(null);
export const useSearch = (): Search => use(SearchContext) as Search;

/** It outlasts the drawer that its box is in, and stays out of the address, which the browser's history would keep. */
export function SearchProvider({ children }: { children: ReactNode }): ReactNode {
	const [text, change] = useState("");
	const search = useMemo(() => ({ text, terms: searchTerms(text), change }), [text]);
	return <SearchContext value={search}>{children}</SearchContext>;
}
