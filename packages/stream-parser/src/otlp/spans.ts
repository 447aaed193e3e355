import { asRow, asRows, asText, type Row } from "../sources/json.js";

/** A span of OTLP's JSON, with its resource's attributes among its own. */
export interface Span {
	traceId: string;
	id: string;
	parentId: string | undefined;
	start: number | null;
	end: number | null;
	failed: boolean;
	attributes: Record<string, unknown>;
}

const STATUS_ERRORS = new Set<unknown>([2, "STATUS_CODE_ERROR"]);

/** Reads one request's body, or one on each line as a collector's file exporter writes them. */
export function readSpans(text: string): { spans: Span[]; badLines: number[] } {
	const whole = parse(text);
	const lines = whole ? [] : text.split("\n");
	const bodies = whole ? [whole] : lines.map(parse);
	const badLines = lines.flatMap((line, at) => (bodies[at] || line.trim() === "" ? [] : at + 1));
	return { spans: bodies.flatMap((body) => asRows(body?.resourceSpans).flatMap(readResource)), badLines };
}

function parse(text: string): Row | undefined {
	try {
		return asRow(JSON.parse(text));
	} catch {
		return undefined;
	}
}

function readResource({ resource, scopeSpans }: Row): Span[] {
	const shared = readAttributes(asRow(resource).attributes);
	return asRows(scopeSpans)
		.flatMap(({ spans }) => asRows(spans))
		.map((span) => ({
			traceId: String(span.traceId),
			id: String(span.spanId),
			parentId: asText(span.parentSpanId) || undefined,
			start: readTime(span.startTimeUnixNano),
			end: readTime(span.endTimeUnixNano),
			failed: STATUS_ERRORS.has(asRow(span.status).code),
			attributes: { ...shared, ...readAttributes(span.attributes) },
		}));
}

function readTime(nanoseconds: unknown): number | null {
	const ms = Math.round(Number(nanoseconds) / 1e6);
	return Number.isSafeInteger(ms) && ms > 0 ? ms : null;
}

/** A list or a map stays in OTLP's own form. Only its size is ever wanted. */
function readAttributes(attributes: unknown): Span["attributes"] {
	return Object.fromEntries(asRows(attributes).map(({ key, value }) => [key, Object.values(asRow(value))[0]]));
}
