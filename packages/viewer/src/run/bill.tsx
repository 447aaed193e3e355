import type { TraceAgent, TraceRequest } from "@fanmeter/analysis";
import type { Usage } from "@fanmeter/events";
import { formatCost, formatCount, formatSeconds } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Table, toColumns } from "../parts/table.js";
import type { Clock } from "./clock.js";
import { formatSpendSoFar } from "./doing.js";

const CLASSES = ["Input", "Cache write", "Cache read", "Output"];

function countByClass(usage: Usage): string[] {
	const written = usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
	return [usage.input_tokens, written, usage.cache_read_tokens, usage.output_tokens].map(formatCount);
}

export function Bill({ agent }: { agent: TraceAgent }): ReactNode {
	const rows = [
		{ name: "Own", spend: agent.own },
		...(agent.child_ids.length > 0 ? [{ name: "Subtree", spend: agent.subtree }] : []),
	];
	return (
		<Table
			label="Tokens and cost"
			columns={toColumns(["Bill"], ["Cost", "Metered calls", ...CLASSES])}
			rows={rows}
			cells={({ name, spend }) => [
				name,
				formatSpendSoFar(spend, agent.status),
				formatCount(spend.requests),
				...countByClass(spend.usage),
			]}
		/>
	);
}

export function formatRequestCost({ status, usage, cost_usd, exact, estimated }: TraceRequest): string {
	if (usage === null) return status === "running" ? "–" : "unknown";
	return formatCost(cost_usd ?? 0, !exact || cost_usd === null, estimated);
}

export function RequestTable({ requests, clock }: { requests: TraceRequest[]; clock: Clock }): ReactNode {
	return (
		<Table
			label="Requests"
			columns={toColumns(["#", "Model"], ["Cost", "Time", ...CLASSES])}
			rows={requests}
			cells={(request, index) => [
				formatCount(index + 1),
				[request.model, request.status === "aborted" && "(cut short)"].filter(Boolean).join(" "),
				formatRequestCost(request),
				clock.duration(request) === null ? "" : formatSeconds(clock.seconds([request])),
				...(request.usage ? countByClass(request.usage) : CLASSES.map(() => "")),
			]}
		/>
	);
}
