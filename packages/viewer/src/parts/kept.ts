import { createContext, useContext, useState } from "react";

/** What the reader has opened, sorted and filtered on one page. A page that gives one is as it was left on their return. */
export const Memory = createContext<Map<string, unknown> | null>(null);

/** The title of the section that a component stands in, which keeps equal names apart. */
export const Scope = createContext("");

/** State that outlives its component, where the page has a memory. */
export function useKept<Value>(name: string, first: Value): [Value, (value: Value) => void] {
	const memory = useContext(Memory);
	const key = `${useContext(Scope)}/${name}`;
	const [own, setOwn] = useState<{ key: string; value: Value }>();
	const keep = (value: Value): void => {
		memory?.set(key, value);
		setOwn({ key, value });
	};
	if (own?.key === key) return [own.value, keep];
	return [memory?.has(key) ? (memory.get(key) as Value) : first, keep];
}
