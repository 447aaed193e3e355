import {
	createScanner,
	findNodeAtLocation,
	getNodeValue,
	type Node,
	type ParseError,
	parseTree,
	printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { type Format, indentAt, type KeyPath, lineBreakOf, lineStart, splice } from "./format.js";

const endOf = (node: Node): number => node.offset + node.length;

/** JSON, with the comments that some clients allow. The parser's own editor moves comments, and drops some on removal. */
export const JSON_FORMAT: Format = {
	parse: (text) => getNodeValue(readTree(text)),
	spell: (value) => JSON.stringify(value),
	read(text, path) {
		const node = find(text, path);
		return node && text.slice(node.offset, endOf(node));
	},
	write(text, path, spelled) {
		const node = find(text, path);
		if (node) return splice(text, node.offset, endOf(node), spelled);
		const section = path.slice(0, -1);
		const opened = find(text, section) ? text : JSON_FORMAT.write(text, section, "{}");
		return addMember(opened, find(opened, section) as Node, `${JSON.stringify(path.at(-1))}: ${spelled}`);
	},
	remove: (text, path) => removeMember(text, find(text, path)?.parent as Node),
};

export function addItem(text: string, path: KeyPath, item: string): string {
	const opened = find(text, path) ? text : JSON_FORMAT.write(text, path, "[]");
	return addMember(opened, find(opened, path) as Node, JSON.stringify(item));
}

export function removeItem(text: string, path: KeyPath, item: string): string {
	const node = find(text, path)?.children?.find(({ value }) => value === item);
	return node ? removeMember(text, node) : text;
}

function readTree(text: string): Node {
	const errors: ParseError[] = [];
	const root = parseTree(text, errors, { allowTrailingComma: true });
	const [first] = errors;
	if (first) {
		const line = text.slice(0, first.offset).split("\n").length;
		throw new SyntaxError(`line ${line} is not valid JSON (${printParseErrorCode(first.error)})`);
	}
	return root as Node;
}

function find(text: string, path: KeyPath): Node | undefined {
	return findNodeAtLocation(readTree(text), [...path]);
}

/** It goes first, where no line of the user's needs a comma for it. */
function addMember(text: string, container: Node, member: string): string {
	const opening = /^.(?:[ \t]*\/\/.*)?/.exec(text.slice(container.offset))?.[0] ?? "";
	const at = container.offset + opening.length;
	const lineBreak = lineBreakOf(text);
	const [first] = container.children ?? [];
	if (first) {
		const ownLine = lineStart(text, first.offset) > container.offset;
		return splice(text, at, at, `${ownLine ? lineBreak + indentAt(text, first.offset) : ""}${member},`);
	}
	const indent = lineBreak + indentAt(text, container.offset);
	const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
	return splice(text, at, at, `${indent}${step}${member}${container.length === 2 ? indent : ""}`);
}

function removeMember(text: string, member: Node): string {
	const container = member.parent as Node;
	const siblings = container.children ?? [];
	const start = text.slice(0, member.offset).trimEnd().length;
	const comma = findComma(text, endOf(member));
	if (comma !== null) return splice(splice(text, comma, comma + 1), start, endOf(member));
	const previous = siblings[siblings.indexOf(member) - 1];
	if (previous) {
		const own = findComma(text, endOf(previous)) as number;
		return splice(splice(text, start, endOf(member)), own, own + 1);
	}
	const closing = endOf(container) - 1;
	const emptied = start === container.offset + 1 && text.slice(endOf(member), closing).trim() === "";
	return splice(text, start, emptied ? closing : endOf(member));
}

function findComma(text: string, from: number): number | null {
	const scanner = createScanner(text, true);
	scanner.setPosition(from);
	scanner.scan();
	return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : null;
}
