import { describe, expect, test } from "vitest";
import { editText, listConflicts, revertText } from "../../src/apply/edit.js";

const json = (values) => ({ kind: "json", file: "a.json", values });
const toml = (values) => ({ kind: "toml", file: "a.toml", values });
const agent = (fields) => ({ kind: "agent", file: "a.md", fields });
const rule = { kind: "instruction", file: "a.md", text: "Be brief." };
const head = (fields) => `---\n${fields}\n---\nmodel: in the body\n`;

const EDITS = [
	{
		rule: "JSON: a new key",
		setting: json({ b: 2 }),
		from: '{\n\t"a": 1 // why\n}\n',
		to: '{\n\t"b": 2,\n\t"a": 1 // why\n}\n',
	},
	{
		rule: "JSON: a key's value",
		setting: json({ a: "x" }),
		from: '{ /* c */ "a" : 1e3, }',
		to: '{ /* c */ "a" : "x", }',
	},
	{ rule: "JSON: one line", setting: json({ b: true }), from: '{"a":1}', to: '{"b": true,"a":1}' },
	{
		rule: "JSON: comments at the top stay with their lines",
		setting: json({ b: 2 }),
		from: '{ // mine\n  // about a\n  "a": 1\n}',
		to: '{ // mine\n  "b": 2,\n  // about a\n  "a": 1\n}',
	},
	{
		rule: "JSON: new sections",
		setting: json({ permissions: { deny: ["A", "B"] } }),
		from: "{}\n",
		to: '{\n  "permissions": {\n    "deny": [\n      "B",\n      "A"\n    ]\n  }\n}\n',
	},
	{
		rule: "JSON: a list grows by what it lacks",
		setting: json({ deny: ["A", "B"] }),
		from: '{\n  "deny": [\n    "A"\n  ]\n}',
		to: '{\n  "deny": [\n    "B",\n    "A"\n  ]\n}',
	},
	{
		rule: "TOML: a value, beside numbers that JavaScript would respell",
		setting: toml({ model: "b" }),
		from: "# mine\nmodel = 'a' # why\nf = 1.0\nbig = 9007199254740993\n",
		to: '# mine\nmodel = "b" # why\nf = 1.0\nbig = 9007199254740993\n',
	},
	{
		rule: "TOML: a new key stands before the first table's comment",
		setting: toml({ limit: 5 }),
		from: 'model = "a" # why\n\n# servers\n[servers.a]\nlimit = 1\n',
		to: 'model = "a" # why\nlimit = 5\n\n# servers\n[servers.a]\nlimit = 1\n',
	},
	{ rule: "TOML: only tables", setting: toml({ b: 2 }), from: "# t\n[t]\na = 1\n", to: "b = 2\n# t\n[t]\na = 1\n" },
	{ rule: "TOML: in a table", setting: toml({ t: { b: 2 } }), from: "[t] # c\n\n[u]\n", to: "[t] # c\nb = 2\n\n[u]\n" },
	{ rule: "TOML: a table with no header", setting: toml({ t: { b: 2 } }), from: "[t.x]\n", to: "t.b = 2\n[t.x]\n" },
	{ rule: "TOML: dotted keys", setting: toml({ t: { b: 2 } }), from: "t.a = 1\n[u]", to: "t.a = 1\nt.b = 2\n[u]" },
	{
		rule: "TOML: a new table",
		setting: toml({ t: { b: 2 } }),
		from: "[u]\na = 1\n",
		to: "[u]\na = 1\n\n[t]\nb = 2\n",
	},
	{
		rule: "front matter: a space before the colon",
		setting: agent({ model: "haiku" }),
		from: head("name: a\nmodel : opus # why"),
		to: head("name: a\nmodel: haiku # why"),
	},
	{
		rule: "front matter: a list with a comment in it",
		setting: agent({ tools: "Read, Grep" }),
		from: head("tools:\n  - Read\n# risky\n  - Bash\nname: a"),
		to: head("tools: Read, Grep\nname: a"),
	},
	{
		rule: "front matter: a description that is not strictly YAML",
		setting: agent({ model: "haiku", "experimental.cacheTtl": "1h" }),
		from: head("description: Looks: far and wide\nmodel: opus"),
		to: head("description: Looks: far and wide\nmodel: haiku\nexperimental:\n  cacheTtl: 1h"),
	},
	{
		rule: "front matter: after a block of text, and in a section",
		setting: agent({ "experimental.cacheTtl": "1h", model: "haiku" }),
		from: head("experimental:\n    other: 1\ndescription: |\n  model: no\n  More."),
		to: head("experimental:\n    other: 1\n    cacheTtl: 1h\ndescription: |\n  model: no\n  More.\nmodel: haiku"),
	},
	{ rule: "an instruction", setting: rule, from: "# Mine\n", to: "# Mine\n\nBe brief.\n" },
];
const SAVED = {
	plainly: (text) => text,
	"on Windows": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
};

describe.each(Object.entries(SAVED))("a file saved %s", (_, save) => {
	test.each(EDITS)("$rule", ({ setting, from, to }) => {
		const { text, steps } = editText(setting, save(from));
		expect(text).toBe(save(to));
		expect(editText(setting, text)).toEqual({ text, steps: [] });
		expect(revertText(setting.kind, text, steps)).toEqual({ text: save(from), changed: [] });
	});
});

test.each([null, "", "\r\n"])("a file that holds %j has no settings", (current) => {
	expect(editText(json({ on: true }), current).text).toBe('{\n  "on": true\n}\n');
	expect(editText(toml({ a: 1, t: { b: 2 } }), current).text).toBe("a = 1\n\n[t]\nb = 2\n");
});

test.each([
	{
		rule: "JSON that the client has written anew",
		setting: json({ model: "b", permissions: { deny: ["A"] } }),
		from: '{"model":"a"}',
		since: () => JSON.stringify({ model: "b", theme: "dark", permissions: { allow: [], deny: ["Z", "A"] } }, null, 1),
		left: JSON.stringify({ model: "a", theme: "dark", permissions: { allow: [], deny: ["Z"] } }, null, 1),
	},
	{
		rule: "a TOML table that has gained a key",
		setting: toml({ t: { b: 2 } }),
		from: "a = 1\n",
		since: (text) => `# new\n${text}c = 3\n`,
		left: "# new\na = 1\n\n[t]\nc = 3\n",
	},
	{ rule: "notes after an instruction", setting: rule, from: "A\n", since: (text) => `${text}\nB\n`, left: "A\n\nB\n" },
])("undoes its own edit alone in $rule", ({ setting, from, since, left }) => {
	const { text, steps } = editText(setting, from);
	expect(revertText(setting.kind, since(text), steps)).toEqual({ text: left, changed: [] });
});

test("leaves a value that the user has changed since", () => {
	const { steps } = editText(toml({ a: 2, b: 2 }), "a = 1\n");
	expect(revertText("toml", "a = 3\nb = 2\n", steps)).toEqual({ text: "a = 3\n", changed: [steps[0]] });
});

test.each([
	{ setting: json({ a: 1 }), from: '{\n"key": "SECRET" "b"}', says: "line 2 is not valid JSON" },
	{ setting: json({ a: 1 }), from: "[]", says: "a cannot be changed safely" },
	{ setting: json({ a: 1 }), from: '{"a": 2, "a": 3}', says: "a cannot be changed safely" },
	{ setting: json({ a: { b: 1 } }), from: '{"a": "SECRET"}', says: "a.b cannot be changed safely" },
	{ setting: json({ a: ["x"] }), from: '{"a": "SECRET"}', says: "a cannot be changed safely" },
	{ setting: toml({ a: 1 }), from: 'b = 1\nkey = "SECRET', says: "line 2 is not valid TOML" },
	{ setting: toml({ t: { b: 1 } }), from: "t = { a = 1 }", says: "t.b cannot be changed safely" },
	{ setting: agent({ model: "a" }), from: "No front matter.", says: "does not begin with front matter" },
	{ setting: agent({ model: "a" }), from: head("model: b\nmodel: c"), says: "model cannot be changed safely" },
	{ setting: agent({ "a.b": "c" }), from: head("a: { x: 1 }"), says: "a.b cannot be changed safely" },
])("refuses $from, and quotes none of it", ({ setting, from, says }) => {
	expect(() => editText(setting, from)).toThrow(says);
	expect(() => editText(setting, from)).not.toThrow("SECRET");
});

test("names the keys that another file sets otherwise", () => {
	expect(listConflicts(json({ a: 1, b: 1, c: 1, list: ["x"] }), '{"a": 1, "b": 2, "list": []}')).toEqual(["b"]);
});
