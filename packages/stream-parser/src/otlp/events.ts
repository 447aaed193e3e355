import { addStated, groupBy, isSimulatedId, promptTokens, type RunEvent, type StatedTotal } from "@fanmeter/events";
import { hasUsage, readMessage, readRecord, textOf } from "./conventions.js";
import type { Span } from "./spans.js";
import { findThreads, type SpanThread } from "./threads.js";

type Draft<Event = RunEvent> = Event extends RunEvent ? Omit<Event, "seq" | "run_id"> : never;

/** The events of each run in the spans: an outermost agent, with all that it called. A span that is given twice counts once. */
export function eventsOfSpans(spans: Span[]): RunEvent[][] {
	const distinct = new Map(spans.map((span) => [`${span.traceId}:${span.id}`, span]));
	return [...groupBy([...distinct.values()], ({ traceId }) => traceId)].flatMap(([traceId, trace]) => {
		const roots = new Map<SpanThread | undefined, SpanThread>();
		const threads = findThreads(trace);
		for (const thread of threads) roots.set(thread, roots.get(thread.parent) ?? thread);
		const runs = groupBy(threads, (thread) => roots.get(thread) as SpanThread);
		return Array.from(runs, ([root, members]) => {
			const run_id = `${traceId}:${root.id}`;
			nameThreads(members);
			return describeRun(root, members).map((draft, at) => ({ ...draft, seq: at + 1, run_id }));
		});
	});
}

/** An agent goes by the id that its span states. Some libraries state one for each type of agent, which tells none apart. */
function nameThreads(threads: SpanThread[]): void {
	const ids = threads.map(({ id, span }) => (span && textOf(span, "agentId")) || id);
	if (new Set(ids).size === ids.length) for (const [at, thread] of threads.entries()) thread.id = ids[at] as string;
}

function describeRun(root: SpanThread, threads: SpanThread[]): Draft[] {
	const spans = threads.flatMap(listSpans);
	const findText = (fact: "session" | "service"): string | undefined =>
		spans.map((span) => textOf(span, fact)).find(Boolean);
	const [session_id, service] = [findText("session"), findText("service")];
	const requests = threads.flatMap(({ requests }) => requests);
	const { start, end, status, goal, summary } = outline(root);
	const depths = new Map<SpanThread | undefined, number>();
	for (const thread of threads) depths.set(thread, (depths.get(thread.parent) ?? -1) + 1);
	return [
		{
			type: "run.started",
			time: start,
			agent_id: root.id,
			schema_version: 1,
			source: "otlp",
			model: (requests[0] && textOf(requests[0], "model")) ?? null,
			prompt: goal || null,
			simulated: spans.some(
				(span) => span.attributes["fanmeter.simulated"] === true || isSimulatedId(textOf(span, "responseId") ?? ""),
			),
			session_id,
			project: service && !/^(fanmeter$|unknown_service)/.test(service) ? service : undefined,
		},
		...threads.flatMap((thread) => describeAgent(thread, depths.get(thread) ?? 0, session_id ?? null)),
		...threads.toReversed().map(finishAgent),
		{ type: "run.finished", time: end, agent_id: root.id, status, reply: summary, stated: sumStated(requests) },
	];
}

function listSpans({ span, requests, calls }: SpanThread): Span[] {
	return [...(span ? [span] : []), ...requests, ...calls];
}

interface Outline {
	start: number | null;
	end: number | null;
	status: "failed" | "completed";
	goal: string;
	summary: string;
}

function outline({ span, requests }: SpanThread): Outline {
	const [first, last] = [span ?? requests[0], span ?? requests.at(-1)];
	return {
		start: first?.start ?? null,
		end: last?.end ?? null,
		status: last?.failed ? "failed" : "completed",
		goal: readMessage(first, "inputMessages"),
		summary: readMessage(last, "outputMessages"),
	};
}

function describeAgent(thread: SpanThread, depth: number, session_id: string | null): Draft[] {
	const { id: agent_id, span, parent, spawn, calls } = thread;
	const { start, goal } = outline(thread);
	const requests = thread.requests.filter((one) => !isRemainder(one));
	const spawned: Draft = {
		type: "agent.spawned",
		time: start,
		agent_id,
		parent_id: parent?.id ?? null,
		depth,
		agent_type:
			(span && textOf(span, "agentType")) ?? (spawn && textOf(spawn, "toolName")) ?? (parent ? "unknown" : "main"),
		tool_call_id: spawn?.id ?? null,
		goal,
		origin: span?.attributes["fanmeter.upkeep"] === true ? "upkeep" : undefined,
	};
	const asked = requests.flatMap((one): Draft[] => {
		const record = { ...readRecord(one), session_id, agent_id };
		const [request, text] = [{ agent_id, request_id: record.request_id }, readMessage(one, "outputMessages")];
		return [
			{ type: "request.started", time: one.start, ...request },
			hasUsage(one)
				? { type: "request.finished", time: one.end, ...request, record, content: [{ type: "text", text }] }
				: { type: "request.aborted", time: one.end, ...request, record: null, reason: "Its span has no usage." },
		];
	});
	const called = calls.flatMap((one): Draft[] => {
		const maker = requests.findLast(({ start }) => (start ?? 0) <= (one.start ?? 0));
		const [call, name] = [{ agent_id, tool_call_id: one.id }, textOf(one, "toolName") ?? "tool"];
		const request_id = `${one.traceId}:${maker?.id ?? agent_id}`;
		return [
			{ type: "tool.called", time: one.start, ...call, request_id, name, input: textOf(one, "toolInput") ?? null },
			{ type: "tool.finished", time: one.end, ...call, output: textOf(one, "toolOutput") ?? "", is_error: one.failed },
		];
	});
	return [spawned, ...asked, ...called];
}

function finishAgent(thread: SpanThread): Draft {
	const { end: time, status, summary } = outline(thread);
	const lostUsage = thread.requests.some((one) => !hasUsage(one) && !one.failed);
	const incomplete = lostUsage || thread.span?.attributes["fanmeter.incomplete"] === true || undefined;
	return { type: "agent.finished", time, agent_id: thread.id, status, summary, incomplete };
}

/** Our own spans give what a client's totals held beyond its requests as calls with this mark. */
function isRemainder({ attributes }: Span): boolean {
	return attributes["fanmeter.remainder"] === true;
}

function sumStated(requests: Span[]): StatedTotal[] | undefined {
	// An empty remainder stands for a request whose usage was lost, so it makes no total exact.
	const remainders = requests.filter(isRemainder).map(readRecord);
	if (!remainders.some(({ usage, cost_usd }) => cost_usd || promptTokens(usage) + usage.output_tokens > 0))
		return undefined;
	const totals = requests.filter(hasUsage).map((span): StatedTotal => {
		const { model, usage, cost_usd = null } = readRecord(span);
		const { cache_write_5m_tokens, ...classes } = usage;
		return { model, ...classes, cache_write_tokens: cache_write_5m_tokens + usage.cache_write_1h_tokens, cost_usd };
	});
	return Array.from(groupBy(totals, ({ model }) => model).values(), (group) => group.reduce(addStated));
}
