import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "../../../web/src/ui/markdown.js";

const html = (text) => renderToStaticMarkup(<Markdown text={text} />);

test.each([
	{ what: "a tag", text: "<b onclick='x()'>hi</b>", want: "&lt;b onclick=" },
	{ what: "a script", text: "<script>x()</script>", want: "&lt;script&gt;x()" },
	{ what: "a script link", text: "[go](javascript:x())", want: "<p>[go](javascript:x())</p>" },
	{ what: "a data link", text: "[go](data:text/html,hi)", want: "<p>[go](data:text/html,hi)</p>" },
	{ what: "a file name", text: "See README.md", want: "<p>See README.md</p>" },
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

test.each([
	{ text: "# A *b*", want: '<h3 data-written-as="h1">A <em>b</em></h3>' },
	{ text: "3. a\n   - `b`\n4. c", want: '<ol start="3"><li>a<ul><li><code>b</code></li></ul></li><li>c</li></ol>' },
	{ text: "| a |\n| -: |\n| 1 |", want: '<tbody><tr><td style="text-align:right"><div>1</div></td></tr></tbody>' },
	{ text: "a\nb\n\n***\n> c", want: "<p>a<br/>b</p><hr/><blockquote><p>c</p></blockquote>" },
	{ text: "| a |\n| - |\n| 1<br>2<BR />3 `<br>` |", want: "<div>1<br/>2<br/>3 <code>&lt;br&gt;</code></div>" },
	{ text: "- [x] a", want: '<li><input type="checkbox" aria-label="Done" disabled="" checked=""/> a</li>' },
	{ text: "- [ ] *a*\n\n[ ] b", want: 'disabled=""/> <em>a</em></li></ul><p>[ ] b</p>' },
	{ text: "```js\nif (a < b) {", want: '<pre tabindex="0">if (a &lt; b) {</pre>' },
])("$text is formatted", ({ text, want }) => expect(html(text)).toContain(want));

test.each([
	{ what: "too long", text: "**a** ".repeat(40_000) },
	{ what: "nested too deep", text: `${"- ".repeat(5000)}end` },
	{ what: "emphasised too deep", text: `${"*".repeat(5000)}a${"*".repeat(5000)}` },
])("a reply that is $what is shown whole, as plain text", ({ text }) => expect(html(text)).toContain(text));
