import { NO_USAGE, type RequestRecord, type SessionAgent } from "@fanmeter/events";
import { type Pricer, settle } from "@fanmeter/metering";
import { median } from "@fanmeter/stats";
import { replayInline } from "../delegation/replay-inline.js";
import { isReviewed, reviewSpawns } from "../delegation/review.js";
import { readSession } from "../replay/spawns.js";
import { findWindow } from "../replay/window.js";
import { largestGroup } from "../sums.js";
import type { BreakEven, Delegation, DelegationShape } from "../types.js";

const LONG_SESSION_REQUESTS = 100;
const SIZES = [500, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12e3, 16e3, 24e3, 32e3, 48e3, 64e3, 96e3, 128e3];
const MOST_TURNS = 200;

/** Replays the user's median delegation with more and more work, to find where it starts to pay. */
export function findBreakEven(delegations: Delegation[], pricer: Pricer): BreakEven | null {
	const shapes = delegations.flatMap(({ shape }) => (shape && shape.requests > 1 ? shape : []));
	const commonest = largestGroup(shapes, ({ parent_model, model }) => `${parent_model} ${model}`);
	if (!commonest) return null;
	const typical = findMedian(commonest);
	const time = delegations.at(-1)?.time ?? null;
	const room = findWindow(typical.model) - typical.floor_tokens;
	const lengths = new Set([1, Math.max(1, typical.later_requests), LONG_SESSION_REQUESTS]);
	const points = [...lengths]
		.sort((a, b) => a - b)
		.map((later_requests) => {
			const size = SIZES.find((work) => work < room && pays({ ...typical, later_requests }, work, time, pricer));
			return { later_requests, work_tokens: size === SIZES[0] ? 0 : (size ?? null) };
		});
	return { typical, points };
}

function findMedian(shapes: [DelegationShape, ...DelegationShape[]]): DelegationShape {
	const typical = { ...shapes[0] };
	for (const key of Object.keys(typical) as (keyof DelegationShape)[]) {
		if (typeof typical[key] !== "number" || key === "parent_window") continue;
		Object.assign(typical, { [key]: Math.round(median(shapes.map((shape) => shape[key] as number))) });
	}
	const hourly = shapes.filter(({ parent_lifetime }) => parent_lifetime === "1h").length;
	return { ...typical, parent_lifetime: hourly * 2 > shapes.length ? "1h" : "5m" };
}

function pays(shape: DelegationShape, work: number, time: number | null, pricer: Pricer): boolean {
	const agents = buildTypicalAgents(shape, work, time);
	const tree = settle({ id: "typical", project: null, simulated: false, agents, statements: [] }, pricer);
	const replay = replayInline(reviewSpawns(readSession(tree, pricer).spawns).filter(isReviewed), pricer);
	return replay.batched_usd + replay.serial_usd + replay.uncertain_up_usd - replay.uncertain_down_usd > 0;
}

/** A parent and one child of this shape. The child reads as much in a turn as the user's do. */
function buildTypicalAgents(shape: DelegationShape, work: number, time: number | null): SessionAgent[] {
	const { context_tokens: context, floor_tokens: floor, brief_tokens: brief, answer_tokens: answer } = shape;
	const perTurn = Math.max(1, shape.work_tokens / (shape.requests - 1));
	const turns = Math.min(MOST_TURNS, Math.max(1, Math.round(work / perTurn)));
	const request = (id: string, index: number, prompt: number, read: number, output: number): RequestRecord => {
		const lifetime = id === "parent" ? shape.parent_lifetime : "5m";
		const written = { [`cache_write_${lifetime}_tokens`]: prompt - read };
		const usage = { ...NO_USAGE, ...written, cache_read_tokens: read, output_tokens: output };
		const model = id === "parent" ? shape.parent_model : shape.model;
		const ids = { request_id: `${id}${index}`, session_id: null, agent_id: id };
		return {
			...ids,
			time,
			model,
			speed: "standard",
			usage,
			exact: true,
			context_window: shape.parent_window ?? undefined,
		};
	};
	const grown = (turn: number): number => floor + Math.round((work * turn) / turns);
	const child = Array.from({ length: turns + 1 }, (_, turn) => {
		const read = turn === 0 ? Math.min(floor, shape.floor_read_tokens) : grown(turn - 1);
		return request("child", turn, grown(turn), read, turn === turns ? answer : shape.turn_output_tokens);
	});
	const after = context + brief + answer;
	const parent = Array.from({ length: shape.later_requests + 1 }, (_, index) =>
		request("parent", index, index === 0 ? context : after, index > 1 ? after : context, index === 0 ? brief : 0),
	);
	const spawn = { tool_call_id: "call", request_id: "parent0", called_at: null, returned_at: null };
	return [
		{ calls: [], arrivals: [], id: "parent", agent_type: "main", thread: "main", records: parent },
		{
			calls: [],
			arrivals: [],
			id: "child",
			agent_type: "child",
			thread: "subagent",
			records: child,
			parent_id: "parent",
			spawn,
		},
	];
}
