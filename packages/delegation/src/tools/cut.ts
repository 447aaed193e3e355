/** The start of a text, never ending in half a character, which providers refuse. */
export function head(text: string, length: number): string {
	return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
