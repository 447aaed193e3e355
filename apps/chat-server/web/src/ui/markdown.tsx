import { ImageOff } from "lucide-react";
import { memo, type ReactNode, useDeferredValue } from "react";
import { ErrorBoundary } from "react-error-boundary";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

/** Parsing more than this, again for each piece of a stream, would freeze the page. */
const MAX_MARKDOWN_CHARS = 50_000;

function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
	// Any other address would run code or steer this page, and "#token=" would change who is signed in.
	if (!href || !/^(https?:\/\/|mailto:)/i.test(href) || href.includes("#token=")) return children;
	return (
		<a href={href} title={href} target="_blank" rel="noopener noreferrer">
			{children}
		</a>
	);
}

// A reply's headings all sit one level under its turn's, whichever the model chose.
const heading =
	(className: string) =>
	({ children }: { children?: ReactNode }): ReactNode => <h3 className={className}>{children}</h3>;

const COMPONENTS: Components = {
	a: Link,
	// Loading an image would send its address, and whatever a model put in it, to a stranger.
	img: ({ src, alt }) => (
		<span className="unloaded-image">
			<ImageOff /> <Link href={src}>Image not loaded{alt && `: ${alt}`}</Link>
		</span>
	),
	input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
	h1: heading("major"),
	h2: heading("major"),
	h3: heading("minor"),
	h4: heading("minor"),
	h5: heading("minor"),
	h6: heading("minor"),
};

const Parsed = memo(({ text }: { text: string }): ReactNode => {
	const plain = <p className="plain-text">{text}</p>;
	if (text.length > MAX_MARKDOWN_CHARS) return plain;
	return (
		// Text nested deeply enough overflows the parser's stack.
		<ErrorBoundary fallback={plain} resetKeys={[text]}>
			<ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
				{text}
			</ReactMarkdown>
		</ErrorBoundary>
	);
});

/** A model's text. HTML in it is shown as the characters it is made of. */
export function Markdown({ text }: { text: string }): ReactNode {
	return (
		<div className="markdown">
			<Parsed text={useDeferredValue(text)} />
		</div>
	);
}
