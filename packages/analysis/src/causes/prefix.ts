import type { Arrival, SessionAgent } from "@fanmeter/events";
import { total } from "../advice/sums.js";
import { type Context, createPiece, type Piece } from "./context.js";
import type { PrefixPart } from "./types.js";

/** How clients name a tool of an MCP server. */
const MCP_TOOL = /^mcp__(.+?)__/;
/** Schemas make more tokens of their bytes than prose does, but not more than this many times. */
const DENSEST = 2;

/** Gives the prefix's tokens to the parts that the client logged. What they leave has no part. */
export function splitPrefix(
	context: Context,
	arrivals: Arrival[],
	tokens: number,
	bytesPerToken: number,
	forked: boolean,
): void {
	const shape = arrivals.findLast(({ kind }) => kind === "shape");
	const pieces = [...(shape ? [shape] : []), ...arrivals.filter(({ kind }) => kind === "injected")].flatMap(listParts);
	const expected = total(pieces, ({ bytes }) => bytes) / bytesPerToken;
	// With its tools and system prompt on record, a fresh thread's prefix has no other part.
	const isWhole = shape?.parts?.some(({ kind }) => kind === "tool") && tokens <= DENSEST * expected && !forked;
	const known = isWhole ? tokens : Math.min(tokens, Math.round(expected));
	if (!forked) context.add(createPiece("prefix", 0), tokens - known);
	context.share(pieces, known);
	if (forked) context.add(createPiece("prefix", 0, null, { kind: "inherited", name: "" }), tokens - known);
}

/** Takes out the tools that a new shape lacks, and returns those that it adds. */
export function changeShape(context: Context, arrivals: Arrival[]): Piece[] {
	const shape = arrivals.findLast(({ kind }) => kind === "shape");
	if (!shape) return [];
	const isTool = ({ part }: Pick<Piece, "part">): boolean => part?.kind === "tool" || part?.kind === "mcp";
	const had = new Set(context.present(isTool).map(({ part }) => namePart(part)));
	if (had.size === 0) return [];
	const pieces = listParts(shape).filter(isTool);
	const has = new Set(pieces.map(({ part }) => namePart(part)));
	context.drop(Infinity, (span) => isTool(span) && !has.has(namePart(span.part)));
	return pieces.filter(({ part }) => !had.has(namePart(part)));
}

/** Such as "system", "tool Bash" and "mcp github". */
export function namePart(part: PrefixPart | null | undefined): string {
	if (!part) return "unknown";
	return part.name === "" ? part.kind : `${part.kind} ${part.name}`;
}

export function canBeUsed(kind: string): boolean {
	return kind === "tool" || kind === "mcp" || kind === "skill";
}

/** The names of the parts of a prefix that these agents used. */
export function listUsedParts(agents: readonly SessionAgent[]): Set<string> {
	const used = new Set<string>();
	const tools = new Set<string>();
	for (const { calls, arrivals } of agents) {
		for (const { name, skill } of calls) {
			tools.add(name);
			if (skill !== undefined) used.add(namePart({ kind: "skill", name: skill }));
		}
		for (const { name, parts = [] } of arrivals)
			if (name === "skill") for (const part of parts) used.add(namePart(part));
	}
	for (const name of tools) used.add(namePart(partOfTool(name)));
	return used;
}

function partOfTool(name: string): PrefixPart {
	const server = MCP_TOOL.exec(name)?.[1];
	return server === undefined ? { kind: "tool", name } : { kind: "mcp", name: server };
}

function listParts({ kind, name = "", bytes, parts = [] }: Arrival): Piece[] {
	const pieces = new Map<string, Piece>();
	const add = (part: PrefixPart, bytes: number): void => {
		const piece = pieces.get(namePart(part)) ?? createPiece("prefix", 0, null, part);
		piece.bytes += bytes;
		pieces.set(namePart(part), piece);
	};
	for (const part of parts)
		add(
			part.kind === "tool" ? partOfTool(part.name) : { kind: part.kind, name: part.kind === "system" ? "" : part.name },
			part.bytes,
		);
	const rest = bytes - total(parts, (part) => part.bytes);
	if (rest > 0) add(kind === "shape" ? { kind: "system", name: "" } : { kind: "text", name }, rest);
	return [...pieces.values()];
}
