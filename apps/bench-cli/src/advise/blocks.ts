import { commandLine } from "../experiment/command-line.js";
import type { Block } from "../output/document.js";

export interface View {
	/** The inputs as the user named them, which a command that opens a session must name again. */
	paths: string[];
	/** Those and the flags that chose among their sessions. Null where they cannot be read again. */
	selection: string[] | null;
	top?: number;
	/** More than fits one screen. */
	detailed: boolean;
}

export const heading = (text: string): Block => ({ kind: "heading", text });

export const paragraph = (...sentences: (string | null | false | undefined)[]): Block => ({
	kind: "prose",
	text: sentences.filter(Boolean).join(" "),
});

export function openSession(command: string, id: string, { paths, selection }: View): string | undefined {
	return selection ? commandLine([command, ...paths, id]) : undefined;
}
