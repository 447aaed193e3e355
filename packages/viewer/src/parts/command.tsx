import { createContext, type ReactNode, useContext } from "react";
import { inertLine } from "./text.js";

/** The paths that the page was made from. Without them, a command would read the user's own history instead. */
export const Inputs = createContext<string[]>([]);

/** A command that reads what this page shows. */
export function Command({ name, rest }: { name: string; rest?: string }): ReactNode {
	return <code>{inertLine(["fanmeter", name, ...useContext(Inputs), rest].filter(Boolean).join(" "))}</code>;
}
