import { ImageOff } from "lucide-react";
import MarkdownIt from "markdown-it";
import type Token from "markdown-it/lib/token.mjs";
import { type CSSProperties, createElement, Fragment, memo, type ReactNode, useDeferredValue } from "react";
import { CopyButton } from "./copy-button.js";

const MAX_CHARS = 200_000;
/** Under the parser's own limit, past which it drops text. */
const MAX_NESTING = 60;

const parser = new MarkdownIt({ html: false, linkify: true, breaks: true });
// File names such as README.md and main.py would become links.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// The one tag that is read, since a table's cell has no other way to break a line.
parser.inline.ruler.push("line_break_tag", (state, silent) => {
	const [tag] = /^<br ?\/?>/i.exec(state.src.slice(state.pos, state.pos + 6)) ?? [];
	if (!tag) return false;
	if (!silent) state.push("hardbreak", "br", 0);
	state.pos += tag.length;
	return true;
});
parser.core.ruler.after("text_join", "task_list", ({ tokens, Token }) => {
	for (const [at, { children }] of tokens.entries()) {
		const first = tokens[at - 2]?.type === "list_item_open" ? children?.[0] : undefined;
		const [box, mark] = (first?.type === "text" && /^\[([ xX])\](?= )/.exec(first.content)) || [];
		if (!first || !box) continue;
		first.content = first.content.slice(box.length);
		children?.unshift(Object.assign(new Token("checkbox", "input", 0), { meta: mark !== " " }));
	}
});

/** A model's text. It becomes React elements and never an HTML string, so markup in it can only be shown. */
export function Markdown({ text }: { text: string }): ReactNode {
	return (
		<div className="markdown">
			<Parsed text={useDeferredValue(text)} />
		</div>
	);
}

const Parsed = memo(({ text }: { text: string }): ReactNode => {
	const tokens = text.length > MAX_CHARS ? null : parser.parse(text, {});
	return tokens && !tokens.some(isTooDeep) ? nest(tokens) : <p className="plain-text">{text}</p>;
});

const isTooDeep = ({ level, children }: Token): boolean => level > MAX_NESTING || Boolean(children?.some(isTooDeep));

/** The parser gives a flat list, in which a token opens an element, closes one, or is a leaf. */
function nest(tokens: Token[]): ReactNode {
	const open: { token: Token; siblings: ReactNode[] }[] = [];
	let nodes: ReactNode[] = [];
	for (const token of tokens) {
		const closed = token.nesting === -1 ? open.pop() : undefined;
		if (closed) {
			closed.siblings.push(element(closed.token, nodes, closed.siblings.length));
			nodes = closed.siblings;
		} else if (token.nesting === 1) {
			open.push({ token, siblings: nodes });
			nodes = [];
		} else nodes.push(<Fragment key={nodes.length}>{leaf(token)}</Fragment>);
	}
	return nodes;
}

function element(token: Token, children: ReactNode, key: number): ReactNode {
	if (token.hidden) return <Fragment key={key}>{children}</Fragment>;
	if (token.type === "link_open") return createElement(Link, { key, href: token.attrGet("href") }, children);
	// A reply's headings all sit one level under its turn's, whichever the model chose.
	if (token.type === "heading_open") return createElement("h3", { key, "data-written-as": token.tag }, children);
	const textAlign = token.attrGet("style")?.replace("text-align:", "") as CSSProperties["textAlign"];
	if (token.tag === "table")
		return createElement("div", { key, className: "table", tabIndex: 0 }, <table>{children}</table>);
	// A cell's own limits on width would cut a long value, where those of a block inside it give way.
	if (token.tag === "td" || token.tag === "th")
		return createElement(token.tag, { key, style: { textAlign } }, <div>{children}</div>);
	return createElement(token.tag, { key, start: token.attrGet("start") }, children);
}

function leaf(token: Token): ReactNode {
	switch (token.type) {
		case "inline":
			return nest(token.children ?? []);
		case "code_inline":
			return <code>{token.content}</code>;
		case "code_block":
		case "fence":
			return (
				<div className="code">
					{createElement("pre", { tabIndex: 0 }, token.content)}
					<CopyButton text={token.content.replace(/\n$/, "")} />
				</div>
			);
		case "checkbox":
			return <input type="checkbox" aria-label="Done" checked={token.meta} disabled />;
		case "softbreak":
		case "hardbreak":
		case "hr":
			return createElement(token.tag);
		case "image":
			// Loading it would send its address, and whatever a model put in that, to a stranger.
			return (
				<span className="unloaded-image" title={token.attrGet("src") ?? undefined}>
					<ImageOff /> Image not loaded{token.content && `: ${token.content}`}
				</span>
			);
		default:
			return token.content;
	}
}

function Link({ href, children }: { href: string | null; children?: ReactNode }): ReactNode {
	// Any other address would run code or steer this page, and "#token=" would change who is signed in.
	if (!href || !/^(https?:\/\/|mailto:)/i.test(href) || href.includes("#token=")) return children;
	return (
		<a href={href} title={href} target="_blank" rel="noopener noreferrer">
			{children}
		</a>
	);
}
