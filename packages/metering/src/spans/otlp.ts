import { hash } from "node:crypto";
import type { Attributes } from "./attributes.js";
import type { GenAiSpan } from "./list-spans.js";

const KINDS = { internal: 1, client: 3 };
const STATUS_ERROR = 2;

interface OtlpBody {
	resourceSpans: [{ resource: object; scopeSpans: [{ scope: object; spans: object[] }] }];
}

/** The body of a POST to a collector's `/v1/traces`, in OTLP's JSON. A run is a trace, with the same ids each time. */
export function toOtlp(spans: readonly GenAiSpan[]): OtlpBody {
	const hashes = new Map<string, string>();
	const hexId = (text: string, digits: number): string => {
		if (!hashes.has(text)) hashes.set(text, hash("sha256", text));
		return (hashes.get(text) as string).slice(0, digits);
	};
	const encoded = spans.map(({ id, parentId, runId, name, kind, startMs, endMs, attributes, error }) => ({
		traceId: hexId(runId, 32),
		spanId: hexId(id, 16),
		...(parentId && { parentSpanId: hexId(parentId, 16) }),
		name,
		kind: KINDS[kind],
		startTimeUnixNano: nanoseconds(startMs),
		endTimeUnixNano: nanoseconds(endMs),
		attributes: encodeAttributes(attributes),
		status: error ? { code: STATUS_ERROR, ...error } : {},
	}));
	const resource = { attributes: encodeAttributes({ "service.name": "fanmeter" }) };
	return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: "fanmeter" }, spans: encoded }] }] };
}

function nanoseconds(ms: number): string {
	return String(BigInt(Math.round(ms * 1000)) * 1000n);
}

function encodeAttributes(attributes: Attributes): object[] {
	return Object.entries(attributes).map(([key, value]) => {
		if (typeof value === "string") return { key, value: { stringValue: value } };
		if (typeof value === "boolean") return { key, value: { boolValue: value } };
		// One attribute keeps one type, so dollars are doubles even when they are whole.
		return { key, value: key.endsWith("_usd") ? { doubleValue: value } : { intValue: String(value) } };
	});
}
