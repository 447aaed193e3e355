import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown.js";

const html = (text) => renderToStaticMarkup(<Markdown text={text} />);

test.each([
	{ what: "a tag", text: "<b onclick='x()'>hi</b>", want: "&lt;b onclick=" },
	{ what: "a script", text: "<script>x()</script>", want: "&lt;script&gt;x()" },
	{ what: "a script link", text: "[go](javascript:x())", want: "<p>go</p>" },
	{ what: "a data link", text: "[go](data:text/html,hi)", want: "<p>go</p>" },
	{ what: "a link into the page", text: "[go](#/c/other)", want: "<p>go</p>" },
	{ what: "a sign-in link", text: "[go](http://127.0.0.1/#token=other)", want: "<p>go</p>" },
	{ what: "a sign-in link with a second fragment", text: "[go](http://127.0.0.1/#a#token=other)", want: "<p>go</p>" },
])("$what stays text", ({ text, want }) => expect(html(text)).toContain(want));

test("an image is named and not loaded", () => {
	const markup = html("![a chart](http://127.0.0.1/chart.png)");
	expect(markup).toContain("Image not loaded: a chart");
	expect(markup).not.toMatch(/<img|<link|src=/);
});

test("a web link opens apart from the page", () => {
	expect(html("[docs](http://127.0.0.1/docs)")).toContain('target="_blank" rel="noopener noreferrer">docs</a>');
});

test("two rough figures are not struck through", () => {
	expect(html("from ~5 to 9~ seconds")).toContain("from ~5 to 9~ seconds");
});

test("a very long reply is shown whole, as plain text", () => {
	const text = "**a** ".repeat(10_000);
	expect(html(text)).toContain(text);
});
