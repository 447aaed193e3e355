import { createContext, type ReactNode, useContext } from "react";

export interface Place {
	session?: string;
	agent?: string;
	since?: string;
	until?: string;
	user?: string;
	project?: string;
	search?: string;
	sort?: string;
	/** A part of the bill. */
	part?: string;
}

/** Gives the address of a place. A page to share has none, so its links are plain text. */
export const Addresses = createContext<((place: Place) => string) | null>(null);

export function Link({ to, children }: { to: Place; children: ReactNode }): ReactNode {
	const address = useContext(Addresses);
	return address ? <a href={address(to)}>{children}</a> : children;
}
