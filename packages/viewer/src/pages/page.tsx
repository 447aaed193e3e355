import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import style from "#page-style";
import { Inputs } from "../parts/command.js";
import { SimulationNotice } from "../parts/layout.js";

// The page needs no script and no network, so it forbids both.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** Stands for the inputs in the commands of a page without detail. */
export const HIDDEN_PATH = "PATH";

export interface PageOptions {
	/** Adds what is private: paths, prompts, replies and tools' input and output. */
	detail?: boolean;
	/** The paths that it is made from, as a shell takes them, for the commands that it suggests. */
	paths?: string[];
}

interface Page extends PageOptions {
	/** The command that wrote it. */
	command: string;
	/** For each run or session on the page, whether it was simulated. */
	simulated: boolean[];
	children: ReactNode;
}

/** One HTML file that stands alone. */
export function renderPage({ command, simulated, detail, paths = [], children }: Page): string {
	const html = renderToStaticMarkup(
		<html lang="en">
			<head>
				<meta charSet="utf-8" />
				<meta name="viewport" content="width=device-width, initial-scale=1" />
				<meta httpEquiv="Content-Security-Policy" content={POLICY} />
				<title>{`fanmeter ${command}${simulated.includes(true) ? " (simulated)" : ""}`}</title>
				<link rel="icon" href="data:," />
				<style>{style}</style>
			</head>
			<body>
				<header className="brand">
					<strong>fanmeter</strong> {command}
				</header>
				<main>
					<SimulationNotice simulated={simulated} />
					<Inputs value={detail ? paths : paths.slice(0, 1).map(() => HIDDEN_PATH)}>{children}</Inputs>
				</main>
				<footer>
					{detail
						? "This file may hold paths, user names, prompts and tool output, because it was made with "
						: "This file holds no paths, prompts or tool output. To include them, add "}
					<code>--detail</code>
					{!detail && paths.length > 0 && `. In its commands, ${HIDDEN_PATH} stands for what it was made from.`}
				</footer>
			</body>
		</html>,
	);
	return `<!doctype html>\n${html}\n`;
}
