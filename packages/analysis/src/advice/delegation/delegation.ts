import { costOfUsage, type Pricer } from "@fanmeter/metering";
import type { Step } from "../replay/steps.js";
import { nextRestart, type SoundSpawn, type Spawn, type Thread } from "../replay/threads.js";
import { total } from "../sums.js";
import type { Delegation, DelegationShape } from "../types.js";
import { lastStep } from "./handbacks.js";
import { replayInline } from "./replay-inline.js";
import { isReviewed } from "./review.js";
import { judge, UNKNOWN_SAVING } from "./saving.js";

/** Replays one spawn inline, with all else as it ran. */
export function judgeSpawn(spawn: Spawn, sessionId: string, pricer: Pricer): Delegation {
	const agents = spawn.children.map(({ agent }) => agent);
	const replay = isReviewed(spawn) ? replayInline([spawn], pricer) : null;
	return {
		session_id: sessionId,
		parent_id: spawn.parent?.agent.id ?? "",
		tool_call_ids: [...new Set(agents.flatMap((agent) => agent.spawn?.tool_call_id ?? []))],
		agent_ids: agents.map(({ id }) => id),
		agent_types: agents.map(({ agent_type }) => agent_type),
		asked: agents.map(({ description }) => description ?? ""),
		time: spawn.time,
		cost_usd: agents.reduce((sum, { own }) => sum + own.cost_usd, 0),
		...(replay ? judge(replay) : UNKNOWN_SAVING),
		price_part_usd: isReviewed(spawn) ? priceDifference(spawn, pricer) : null,
		cannot_say: spawn.cannotSay,
		adds_compaction: replay !== null && replay.compactions > 0,
		shape: isReviewed(spawn) ? measureShape(spawn) : null,
	};
}

/** How much more the children's own requests would have cost on the parent's model. */
function priceDifference({ parent, index, children }: SoundSpawn, pricer: Pricer): number {
	const { model, speed, inference_geo } = (parent.steps[index] as Step).record;
	let difference = 0;
	for (const { record, prompt, usd, markup } of children.flatMap(({ steps }) => steps)) {
		if (record.model === model && record.speed === speed) continue;
		const rates = pricer.ratesFor({ model, speed, inference_geo, time: record.time, promptTokens: prompt });
		if (rates) difference += markup * costOfUsage(record.usage, rates) - usd;
	}
	return difference;
}

function measureShape({ parent, index, children }: SoundSpawn): DelegationShape {
	const spawner = parent.steps[index] as Step;
	const mean = (measure: (child: Thread) => number): number =>
		Math.round(children.reduce((sum, child) => sum + measure(child), 0) / children.length);
	const first = ({ steps }: Thread): Step => steps[0] as Step;
	return {
		parent_model: spawner.record.model,
		parent_lifetime: spawner.lifetime,
		parent_window: parent.window === Infinity ? null : parent.window,
		context_tokens: spawner.prompt,
		later_requests: nextRestart(parent, index) - index - 1,
		model: first(children[0] as Thread).record.model,
		requests: mean(({ steps }) => steps.length),
		floor_tokens: mean(({ floor }) => floor),
		floor_read_tokens: mean((child) => first(child).record.usage.cache_read_tokens),
		work_tokens: mean(({ steps, preloaded }) =>
			steps.slice(1).reduce((sum, { prompt, previous }) => sum + Math.max(0, prompt - previous), preloaded),
		),
		brief_tokens: Math.round(spawner.output / children.length),
		turn_output_tokens: mean(
			({ steps }) => total(steps.slice(0, -1), ({ output }) => output) / (steps.length - 1 || 1),
		),
		answer_tokens: mean((child) => lastStep(child).output),
	};
}
