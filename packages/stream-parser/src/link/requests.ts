import type { RequestRecord, Usage } from "@fanmeter/events";
import type { LastRequest } from "../sources/facts.js";
import { createRecord } from "../sources/records.js";

/** Adds another sighting of a request to the first. A mark that only one of them has stays. */
export function absorb(first: RequestRecord, later: RequestRecord): void {
	const growth = later.usage.output_tokens - first.usage.output_tokens;
	if (growth > 0 || (growth === 0 && later.exact && !first.exact)) takeCounts(first, later);
	if ((later.text_bytes ?? 0) > (first.text_bytes ?? 0)) first.text_bytes = later.text_bytes;
	if ((later.thinking_bytes ?? 0) > (first.thinking_bytes ?? 0)) first.thinking_bytes = later.thinking_bytes;
	first.time ??= later.time;
	const end = later.ended_at ?? later.time ?? 0;
	if (end > (first.time ?? end)) first.ended_at = Math.max(end, first.ended_at ?? end);
	if (later.after_compaction) first.after_compaction = true;
	if (later.preamble_bytes) first.preamble_bytes = later.preamble_bytes;
}

/** The larger output count wins, since the smaller was taken while the reply was still streaming. */
function takeCounts(first: RequestRecord, fuller: RequestRecord): void {
	first.usage = fuller.usage;
	first.exact = fuller.exact;
	first.model = fuller.model;
	first.speed = fuller.speed;
	first.thinking_tokens = fuller.thinking_tokens ?? first.thinking_tokens;
	first.web_searches = fuller.web_searches ?? first.web_searches;
	first.inference_geo = fuller.inference_geo ?? first.inference_geo;
	first.cost_usd = fuller.cost_usd ?? first.cost_usd;
}

export function samePrompt(a: Usage, b: Usage): boolean {
	return (
		a.input_tokens === b.input_tokens &&
		a.cache_read_tokens === b.cache_read_tokens &&
		a.cache_write_5m_tokens + a.cache_write_1h_tokens === b.cache_write_5m_tokens + b.cache_write_1h_tokens
	);
}

/** Events' `isStandIn` knows a stand-in by this ending. */
export function nameStandIn(callId: string): string {
	return `${callId}:last`;
}

type Whereabouts = Pick<RequestRecord, "time" | "session_id" | "agent_id"> & { model: string | null };

/** The record of a subagent's last request, made from its spawn's result when no line shows the request itself. */
export function createStandIn(callId: string, last: LastRequest, { model, ...where }: Whereabouts): RequestRecord {
	const { usage, speed, inference_geo } = last;
	return Object.assign(createRecord(nameStandIn(callId), null, model ?? last.model, usage), where, {
		speed,
		inference_geo,
	});
}

export function repair(shown: RequestRecord, last: Pick<LastRequest, "usage">): RequestRecord {
	return { ...shown, usage: { ...shown.usage, output_tokens: last.usage.output_tokens }, exact: true };
}
