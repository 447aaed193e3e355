import { canBeUsed, namePart } from "../../causes/prefix.js";
import type { SessionThreads } from "../replay/spawns.js";
import type { Step } from "../replay/steps.js";
import type { Thread } from "../replay/threads.js";
import { total } from "../sums.js";
import type { PackedThread, Terms } from "./packed.js";
import { packRequests } from "./requests.js";
import { sampleCompactions, sampleSubagent } from "./samples.js";
import { findSiblings } from "./siblings.js";
import { findStretches } from "./stretches.js";

type DayNamer = (time: number | null) => string;

/** `used` are the parts of a prefix that any of the session's agents used. */
export function packThreads(
	session_id: string,
	{ threads }: SessionThreads,
	used: ReadonlySet<string>,
	nameDay: DayNamer,
): PackedThread[] {
	const siblings = findSiblings(threads);
	const started_at = threads.find(({ steps }) => steps.length > 0)?.steps[0]?.record.time ?? null;
	return threads.flatMap((thread) => {
		const { agent, floor, peak, window } = thread;
		const steps = thread.steps.filter(({ prompt }) => prompt > 0);
		if (steps.length === 0 || agent.thread === "upkeep") return [];
		const isMain = agent.thread === "main";
		const { terms, termsAt } = sortByTerms(steps, nameDay);
		const thinking = total(steps, ({ record }) => record.thinking_tokens ?? 0);
		const isSound = thread.priced && !steps.some(({ record }) => record.estimated);
		return {
			session_id,
			agent_id: agent.id,
			agent_type: isMain ? null : agent.agent_type,
			started_at,
			forked: agent.forked === true,
			floor,
			peak,
			window,
			terms,
			requests: isSound ? packRequests(steps, termsAt, thinking > 0 ? measureThinking(thread) : [], window) : null,
			counts: {
				calls: agent.calls.length,
				failed_calls: total(agent.calls, ({ is_error }) => Number(is_error)),
				interruptions: total(agent.arrivals, ({ kind }) => Number(kind === "interruption")),
				thinking,
				longest_gap: Math.ceil(steps.reduce((most, { gap }) => Math.max(most, gap ?? 0), 0) / 1000),
			},
			compactions: isMain && thread.compacted ? sampleCompactions(thread) : [],
			stretches: isMain && isSound ? findStretches(thread) : [],
			unused: isMain ? listUnused(thread, used) : {},
			siblings: siblings.get(thread) ?? null,
			sample: isMain ? null : sampleSubagent(thread),
		};
	});
}

function sortByTerms(steps: Step[], nameDay: DayNamer): { terms: Terms[]; termsAt: number[] } {
	const terms: Terms[] = [];
	const termsAt = steps.map((step) => {
		const { record, caching, lifetime, newTurn, usd } = step;
		const { time, model, speed, inference_geo, effort, usage } = record;
		const day = nameDay(time);
		const markup = step.markup === 1 ? 1 : Number(step.markup.toPrecision(4));
		const hourTokens = lifetime === "5m" ? usage.cache_write_1h_tokens : 0;
		let own = terms.at(-1);
		const isSame =
			own?.day === day &&
			own.model === model &&
			own.speed === speed &&
			own.inference_geo === inference_geo &&
			own.effort === effort &&
			own.caching === caching &&
			own.lifetime === lifetime &&
			own.markup === markup &&
			own.hourTokens === hourTokens;
		if (!own || !isSame) {
			own = {
				day,
				time,
				model,
				speed,
				inference_geo,
				effort,
				caching,
				lifetime,
				markup,
				hourTokens,
				requests: 0,
				prompts: 0,
				usd: 0,
			};
			terms.push(own);
		}
		own.requests++;
		own.prompts += Number(newTurn);
		own.usd += usd;
		return terms.length - 1;
	});
	return { terms, termsAt };
}

/** The thinking in each known prompt. */
function measureThinking({ steps, spans }: Thread): number[] {
	const growth = new Float64Array(steps.length + 1);
	for (const { cause, name, first, end, tokens } of spans) {
		if (cause !== "reply" || name !== "thinking") continue;
		(growth[first] as number) += tokens;
		(growth[end] as number) -= tokens;
	}
	const carried: number[] = [];
	let tokens = 0;
	steps.forEach(({ prompt }, index) => {
		tokens += growth[index] as number;
		if (prompt > 0) carried.push(tokens);
	});
	return carried;
}

function listUnused({ spans }: Thread, used: ReadonlySet<string>): Record<string, number> {
	const unused: Record<string, number> = {};
	for (const { part, first, tokens } of spans) {
		if (first > 0) break;
		if (!part || !canBeUsed(part.kind)) continue;
		const name = namePart(part);
		if (!used.has(name)) unused[name] = (unused[name] ?? 0) + tokens;
	}
	return unused;
}
