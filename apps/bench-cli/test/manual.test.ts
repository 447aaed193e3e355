import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter } from "./cli.js";
import { listCommands, listFlags } from "./promises/surface.js";

const ROOT = join(import.meta.dirname, "../../..");
const EXAMPLE = join(import.meta.dirname, "../dist/example-history");
const inside = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const PAGES = [
	"README.md",
	...inside("docs").filter((page) => page.endsWith(".md")),
	...[...inside("packages"), ...inside("apps")].map((folder) => `${folder}/README.md`),
];
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const all = (text, pattern) => Array.from(text.matchAll(pattern), ([whole, group = whole]) => group);

test.each(PAGES)("every link in %s leads somewhere", (page) => {
	const anchors = (target) =>
		all(read(target), /^#+ (.*)/gm).map((title) =>
			title
				.toLowerCase()
				.replace(/[^\w -]/g, "")
				.replaceAll(" ", "-"),
		);
	const dead = all(read(page), /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
		const [path, anchor] = link.split("#");
		const target = path ? join(dirname(page), path) : page;
		return !existsSync(join(ROOT, target)) || (anchor && !anchors(target).includes(anchor));
	});
	expect(dead).toEqual([]);
});

test("every flag that the manual gives a command, or lists in a table, exists", async () => {
	const flags = new Map();
	for (const command of listCommands((await fanmeter(["--help"])).stdout))
		flags.set(command, listFlags((await fanmeter([command, "--help"])).stdout));
	const text = PAGES.filter((page) => !/server|deploy|packages/.test(page))
		.map(read)
		.join("\n");
	const unknown = all(text, /\bfanmeter (?:-- )?([a-z][^\n`|#]*)/g).flatMap((line) => {
		const own = flags.get(line.split(" ")[0]);
		return own
			? all(line, / (--[\w-]+)/g).flatMap((flag) => (own.includes(flag) || flag === "--help" ? [] : line))
			: [];
	});
	const listed = all(text, /^\| (`--[^|]*)\|/gm).flatMap((cell) => all(cell, /--[\w-]+/g));
	expect(listed.length).toBeGreaterThan(5);
	expect([...unknown, ...listed.filter((flag) => ![...flags.values()].flat().includes(flag))]).toEqual([]);
});

test.each([
	{ page: "meter", heading: "The meter's JSON", args: ["meter", EXAMPLE] },
	{ page: "meter", heading: "The trace's JSON", args: ["trace", EXAMPLE, "bd3d03fe"] },
	{ page: "advice", heading: "JSON", args: ["advise", EXAMPLE] },
	{ page: "changes", heading: "JSON", args: ["advise", EXAMPLE] },
	{ page: "planning", heading: "What a fresh agent costs", args: ["floor", EXAMPLE], within: "all" },
])("the fields under $heading in $page are in the output", async ({ page, heading, args, within }) => {
	const section = read(`docs/${page}.md`).split(`# ${heading}\n`)[1].split("\n#")[0];
	const fields = all(section, /^\| (`[^|]*)\|/gm).flatMap((cell) => all(cell, /`(\w+)/g));
	const output = JSON.parse((await fanmeter([...args, "--json"])).stdout);
	expect(fields.length).toBeGreaterThan(3);
	expect(fields.filter((field) => !(field in (output[within] ?? output)))).toEqual([]);
});
