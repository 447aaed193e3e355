import { promptTokens, type RunTree } from "@fanmeter/events";
import type { ReactNode } from "react";
import {
	formatCompact,
	formatCount,
	formatDuration,
	formatLimit,
	formatShare,
	formatSpend,
	plural,
} from "../ui/figures.js";
import { Meter } from "../ui/meter.js";
import type { Clock, Overlap } from "./activity.js";

interface Props {
	tree: RunTree;
	clock: Clock;
	overlap: Overlap;
	maxUsd: number | null;
}

export function RunFigures({ tree, clock, overlap, maxUsd }: Props): ReactNode {
	const { total, agents } = tree;
	const unpriced = total.unpriced_requests;
	const prompt = promptTokens(total.usage);
	const running = agents.filter(({ status }) => status === "running").length;
	const failed = agents.filter(({ status }) => status === "failed").length;
	const unsettled = [running && `${formatCount(running)} unfinished`, failed && `${formatCount(failed)} failed`];
	return (
		<dl className="figures">
			<Figure name={tree.status === "running" ? "Cost so far" : "Cost"} value={formatSpend(total, tree.status)}>
				{unpriced > 0 && `${plural(unpriced, "call")} unpriced`}
				{unpriced === 0 && maxUsd !== null && (
					<>
						<Meter spent={total.cost_usd} limit={maxUsd} /> {formatLimit(maxUsd)} cap
					</>
				)}
			</Figure>
			<Figure name="Time" value={formatDuration(clock.elapsed)}>
				{formatDuration(overlap.totalMs)} in model calls
			</Figure>
			<Figure name="Agents" value={formatCount(agents.length)}>
				{unsettled.filter(Boolean).join(", ") || plural(tree.requests.length, "model call")}
			</Figure>
			<Figure name="Tokens" value={formatCompact(prompt + total.usage.output_tokens)}>
				{prompt > 0 && `${formatShare(total.usage.cache_read_tokens, prompt)} of input cached`}
			</Figure>
		</dl>
	);
}

function Figure({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
	return (
		<div>
			<dt>{name}</dt>
			<dd className="figure">{value}</dd>
			<dd className="figure-note">{children}</dd>
		</div>
	);
}
