import stripAnsi from "strip-ansi";

/** What would reorder the text round it, or hide in it. Line breaks and tabs are kept. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

/** Text from a transcript, without terminal escapes and direction marks. */
export const inertText = (text: string): string => stripAnsi(text).replace(UNPRINTABLE, "");

export const inertLine = (text: string): string => inertText(text).replace(/\s*\n\s*/g, " ");

export function firstLine(text: string): string {
	return inertText(/\S.{0,299}/u.exec(text)?.[0] ?? "");
}

export const lastFolder = (path: string): string => path.replace(/^.*[/\\](?=[^/\\])/, "");
