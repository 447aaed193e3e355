import type { ReactNode } from "react";

const WIDTHS = { wide: 980, narrow: 330 };

/**
 * A chart that a plotting library draws, as SVG whose text it has escaped. It is drawn at two widths, of which the page
 * shows one: a wide chart shrunk onto a phone has text too small to read.
 */
export function Drawing({ draw }: { draw(frame: { width: number; narrow: boolean }): string }): ReactNode {
	return Object.entries(WIDTHS).map(([name, width]) => (
		<div
			key={name}
			className={`drawing ${name}`}
			// biome-ignore lint/security/noDangerouslySetInnerHtml: the library has escaped it
			dangerouslySetInnerHTML={{ __html: draw({ width, narrow: name === "narrow" }) }}
		/>
	));
}
