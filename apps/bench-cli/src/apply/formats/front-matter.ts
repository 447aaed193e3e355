import { isMap, isScalar, type Pair, type ParsedNode, parseDocument, stringify } from "yaml";
import { addLineAfter, type Format, indentAt, type KeyPath, removeLines, splice } from "./format.js";

const THROUGH_FRONT_MATTER = /^---[ \t]*\r?\n.*?\n(?=---[ \t]*(?:\r?\n|$))/s;
const PLAIN_VALUE = /^([\w-]+[ \t]*:[ \t]+)([^\s"'[{].*)/gm;

type Field = Pair<ParsedNode, ParsedNode | null>;

/** The YAML at the top of an agent's Markdown. A value is spelled from its key on, colon included. */
export const FRONT_MATTER_FORMAT: Format = {
	parse: (text) => readDocument(text).toJS(),
	spell: (value) => `: ${stringify(value, { lineWidth: 0 }).trimEnd()}`,
	read(text, path) {
		const field = find(text, path);
		return field && text.slice(field.key.range[1], endOf(text, field));
	},
	write(text, path, spelled) {
		const field = find(text, path);
		if (field) return splice(text, field.key.range[1], endOf(text, field), spelled);
		const section = path.slice(0, -1);
		const opened = section.length === 0 || find(text, section) ? text : FRONT_MATTER_FORMAT.write(text, section, ":");
		const last = listFields(opened, section).at(-1);
		const above = last ?? find(opened, section);
		if (!above) throw new SyntaxError("its front matter has no fields");
		const indent = indentAt(opened, above.key.range[0]) + (last ? "" : "  ");
		return addLineAfter(opened, endOf(opened, above), `${indent}${path.at(-1)}${spelled}`);
	},
	remove(text, path) {
		const field = find(text, path) as Field;
		return removeLines(text, field.key.range[0], endOf(text, field));
	},
};

/** The opening line of --- starts a YAML document too, so its offsets are the file's. */
function readDocument(text: string) {
	const [head] = THROUGH_FRONT_MATTER.exec(text) ?? [];
	if (head === undefined) throw new SyntaxError("it does not begin with front matter between two lines of ---");
	// Claude Code takes a colon within a plain value, where YAML would take the fields below for a part of that value.
	const strict = head.replace(PLAIN_VALUE, (_, key, value) => key + value.replace(/:(?=\s|$)/g, ";"));
	return parseDocument(strict, { logLevel: "silent" });
}

function listFields(text: string, section: KeyPath): Field[] {
	const map = readDocument(text).getIn(section, true);
	return isMap(map) ? (map.items as Field[]) : [];
}

function find(text: string, path: KeyPath): Field | undefined {
	return listFields(text, path.slice(0, -1)).find(({ key }) => isScalar(key) && key.value === path.at(-1));
}

function endOf(text: string, { key, value }: Field): number {
	return text.slice(0, (value ?? key).range[1]).trimEnd().length;
}
