import { createContext, useContext, useState } from "react";

export interface PageMemory {
	values: ReadonlyMap<string, unknown>;
	keep(key: string, value: unknown): void;
}

/** What the reader has opened, sorted and filtered on one page. A page that gives one is as it was left on their return. */
export const Memory = createContext<PageMemory | null>(null);

/** The title of the section that a component stands in, which keeps equal names apart. */
export const Scope = createContext("");

/** State that outlives its component, where the page has a memory. */
export function useKept<Value>(name: string, first: Value): [Value, (value: Value) => void] {
	const memory = useContext(Memory);
	const key = `${useContext(Scope)}/${name}`;
	const [own, setOwn] = useState<{ key: string; value: Value }>();
	const keep = (value: Value): void => {
		memory?.keep(key, value);
		setOwn({ key, value });
	};
	if (own?.key === key) return [own.value, keep];
	return [memory?.values.has(key) ? (memory.values.get(key) as Value) : first, keep];
}
