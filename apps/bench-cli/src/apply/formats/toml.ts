import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { addLineAfter, type Format, type KeyPath, lineBreakOf, removeLines, splice } from "./format.js";

/** A key with its value, or a table's header, under its full path. `depth` is how much of that path the table gives. */
interface Entry {
	path: KeyPath;
	depth: number;
	node: AST.TOMLKeyValue | AST.TOMLTable;
}

export const TOML_FORMAT: Format = {
	parse: (text) => getStaticTOMLValue(readTree(text)),
	spell: (value) => JSON.stringify(value),
	read(text, path) {
		const node = find(text, path)?.node;
		return node?.type === "TOMLKeyValue" ? text.slice(...node.value.range) : undefined;
	},
	write(text, path, spelled) {
		const node = find(text, path)?.node;
		if (node?.type === "TOMLKeyValue") return splice(text, ...node.value.range, spelled);
		const section = path.slice(0, -1);
		const line = (depth: number): string => `${path.slice(depth).join(".")} = ${spelled}`;
		const entries = listEntries(text);
		const within = entries.filter((entry) => startsWith(entry.path, section));
		const neighbour = within.findLast(({ depth }) => depth <= section.length);
		if (neighbour) return addLineAfter(text, headOf(neighbour)[1], line(neighbour.depth));
		const lineBreak = lineBreakOf(text);
		// A key of no table must stand before the first table, and before that table's comment.
		if (section.length === 0 || within.length > 0) return line(0) + lineBreak + text;
		const table = ["", `[${section.join(".")}]`, line(section.length)].join(lineBreak);
		return text.trim() === "" ? text + table.trimStart() + lineBreak : addLineAfter(text, text.trimEnd().length, table);
	},
	remove(text, path) {
		const entry = find(text, path);
		if (!entry) return text;
		const [start, end] = headOf(entry);
		const blankLineAbove = entry.node.type === "TOMLTable" && /\n\r?\n$/.test(text.slice(0, start));
		return removeLines(text, blankLineAbove ? start - 1 : start, end);
	},
};

function readTree(text: string): AST.TOMLProgram {
	try {
		return parseTOML(text);
	} catch (error) {
		if (!(error instanceof ParseError)) throw error;
		throw new SyntaxError(`line ${error.lineNumber} is not valid TOML (${error.message})`);
	}
}

function listEntries(text: string): Entry[] {
	const keyed = (table: KeyPath, node: AST.TOMLKeyValue): Entry => ({
		path: [...table, ...getStaticTOMLValue(node.key)],
		depth: table.length,
		node,
	});
	return readTree(text).body[0].body.flatMap((node) => {
		if (node.type === "TOMLKeyValue") return keyed([], node);
		const path = node.resolvedKey.map(String);
		return [{ path, depth: path.length, node }, ...node.body.map((pair) => keyed(path, pair))];
	});
}

function find(text: string, path: KeyPath): Entry | undefined {
	return listEntries(text).find((entry) => entry.path.length === path.length && startsWith(entry.path, path));
}

function headOf({ node }: Entry): [start: number, end: number] {
	return node.type === "TOMLTable" ? [node.range[0], node.key.range[1]] : node.range;
}

function startsWith(path: KeyPath, start: KeyPath): boolean {
	return start.every((key, index) => path[index] === key);
}
