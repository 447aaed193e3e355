import { toHtml } from "hast-util-to-html";
import { type Child, h } from "hastscript";
import style from "./style.css";

// The page needs no script and no network, so it forbids both.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export interface PageOptions {
	/** Adds what is private: paths, prompts, replies and tools' input and output. */
	detail?: boolean;
}

export interface Page extends PageOptions {
	command: "report" | "trace" | "meter";
	/** For each run or session on the page, whether it was simulated. */
	simulated: boolean[];
	header: Child[];
	sections: Child[];
}

export function renderPage({ command, simulated, detail, header, sections }: Page): string {
	const flag = h("code", "--detail");
	const privacy = detail
		? ["This file may hold paths, user names, prompts and tool output, because it was made with ", flag]
		: ["This file holds no paths, prompts or tool output. To include them, add ", flag];
	const head = h("head", [
		h("meta", { charSet: "utf-8" }),
		h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
		h("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }),
		h("title", `fanmeter ${command}${simulated.includes(true) ? " (simulated)" : ""}`),
		h("link", { rel: "icon", href: "data:," }),
		h("style", style),
	]);
	const brand = h("p.brand", h("strong", "fanmeter"), ` ${command}`);
	const body = h(
		"body",
		h("header", brand, simulationWarning(simulated), ...header),
		h("main", ...sections),
		h("footer", ...privacy),
	);
	// The only raw nodes are charts, whose text the plotting library's DOM has already escaped.
	return `<!doctype html>\n${toHtml(h("html", { lang: "en" }, head, body), { allowDangerousHtml: true })}\n`;
}

function simulationWarning(simulated: boolean[]): Child {
	const count = simulated.filter(Boolean).length;
	if (count === 0) return null;
	const text =
		count === simulated.length
			? "Simulated: no real model produced these figures."
			: `Simulated in part: no real model took part in ${count} of these ${simulated.length} sessions.`;
	return h("p.callout.caution", text);
}
