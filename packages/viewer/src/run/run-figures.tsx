import { countAgents, secondsIn } from "@fanmeter/analysis";
import { promptTokens, type Spend } from "@fanmeter/events";
import { formatCompact, formatCount, formatPercent, formatSeconds, plural } from "@fanmeter/metering/figures";
import { sum } from "d3-array";
import type { ReactNode } from "react";
import { Figure } from "../parts/layout.js";
import { formatSpendSoFar } from "./doing.js";
import type { TreeProps } from "./tree-frame.js";

interface Props {
	runs: TreeProps[];
	total: Spend;
	costNote?: ReactNode;
}

export function RunFigures({ runs, total, costNote }: Props): ReactNode {
	const agents = runs.flatMap(({ activity }) => [...activity.agents.values()]);
	const running = runs.some(({ activity }) => activity.run.status === "running");
	const prompt = promptTokens(total.usage);
	const counted = (status: string, word: string): string | false => {
		const { length } = agents.filter(({ agent }) => agent.status === status);
		return length > 0 && `${formatCount(length)} ${word}`;
	};
	const unsettled = [counted("running", "unfinished"), counted("failed", "failed")].filter(Boolean).join(", ");
	const calls = sum(agents, ({ requests }) => requests.length);
	const timed = runs.some(({ clock }) => clock.isSet);
	return (
		<dl className="figures">
			<Figure
				name={running ? "Cost so far" : "Cost"}
				value={formatSpendSoFar(total, running ? "running" : "completed")}
			>
				{total.unpriced_requests > 0 ? `${plural(total.unpriced_requests, "call")} unpriced` : costNote}
			</Figure>
			<Figure name="Time" value={timed ? formatSeconds(sum(runs, ({ clock }) => clock.wallSeconds)) : "unknown"}>
				{timed && describeTime(runs)}
			</Figure>
			<Figure name="Agents" value={formatCount(countAgents(agents.map(({ agent }) => agent)))}>
				{unsettled || plural(calls, "model call")}
			</Figure>
			<Figure name="Tokens" value={formatCompact(prompt + total.usage.output_tokens)}>
				{prompt > 0 && `${formatPercent(total.usage.cache_read_tokens / prompt)} of input cached`}
			</Figure>
		</dl>
	);
}

function describeTime(runs: TreeProps[]): string {
	const seconds = {
		"in model calls": sum(runs, ({ activity, clock }) =>
			sum(activity.agents.values(), ({ requests }) => clock.seconds(requests)),
		),
		down: sum(runs, ({ clock }) => secondsIn(clock.downtime)),
		idle: sum(runs, ({ clock }) => clock.seconds(clock.idle)),
	};
	return Object.entries(seconds)
		.filter(([, length], index) => index === 0 || length > 0)
		.map(([word, length]) => `${formatSeconds(length)} ${word}`)
		.join(", ");
}
