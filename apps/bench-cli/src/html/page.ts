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
	/** A warning that stands above everything else, for a simulated result. */
	simulated: string | false;
	header: Child[];
	sections: Child[];
}

export function renderPage({ command, simulated, detail, header, sections }: Page): string {
	const privacy = detail
		? "Made with --detail: this file may hold paths, user names, prompts and tool output."
		: "This file holds no paths, prompts or tool output. Add --detail to include them.";
	const head = h("head", [
		h("meta", { charSet: "utf-8" }),
		h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
		h("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }),
		h("title", `fanmeter ${command}${simulated ? " (simulated)" : ""}`),
		h("link", { rel: "icon", href: "data:," }),
		h("style", style),
	]);
	const brand = h("p.brand", h("strong", "fanmeter"), ` ${command}`);
	const warning = simulated ? h("p.callout.caution", simulated) : null;
	const body = h("body", h("header", brand, warning, ...header), h("main", ...sections), h("footer", privacy));
	// The only raw nodes are charts, whose text the plotting library's DOM has already escaped.
	return `<!doctype html>\n${toHtml(h("html", { lang: "en" }, head, body), { allowDangerousHtml: true })}\n`;
}
