import { groupBy, promptTokens, type RunTree, type ToolCallNode, type Usage } from "@fanmeter/events";
import { touchedUnits, type Unit } from "@fanmeter/fixtures";
import { type Pricer, priceRun, type Rates, spendOf } from "@fanmeter/metering";
import { quote } from "shell-quote";
import type { RecordedCall, Run } from "../corpus/schema.js";
import { lastName } from "./redact.js";

const MAX_ARG_CHARS = 300;

/** Tokens and dollars. For a run that was cut short they are a lower bound, and null where it showed no request. */
export function billSpend(trees: RunTree[], pricer: Pricer): Partial<Run> {
	const charges = trees.flatMap((tree) => priceRun(tree, pricer).charges);
	const total = spendOf(charges, "total");
	if (promptTokens(total.usage) === 0) return { context: null, cost: null };
	const parentCalls = trees.flatMap(({ agents, tool_calls }) =>
		tool_calls.filter(({ agent_id }) => agent_id === agents[0]?.id),
	);
	const time = trees[0]?.started_at ?? undefined;
	const models = [...groupBy(charges, ({ model }) => model)].map(([model, own]) => {
		const { usage, cost_usd, unpriced_requests } = spendOf(own, "total");
		const rates = tokenRates(pricer.ratesFor({ model, time }));
		return [model, { usage, cost_usd: unpriced_requests > 0 ? null : cost_usd, rates }];
	});
	const estimates = [...new Set(charges.flatMap(({ estimate }) => estimate ?? []))];
	const threads = groupBy(charges, ({ thread }): string => thread);
	const usageIn = (thread: string): Usage => spendOf(threads.get(thread) ?? [], "total").usage;
	return {
		context: promptTokens(total.usage),
		cost: total.unpriced_requests > 0 ? null : total.cost_usd,
		...(estimates.length > 0 && { price_estimates: estimates }),
		// As Claude Code counts `num_turns`: the prompt, and each result of the parent's own calls.
		turns: trees.length + parentCalls.length,
		requests: total.requests,
		usage: total.usage,
		usage_exact: total.exact,
		usage_by_thread: {
			main: usageIn("main"),
			subagent: usageIn("subagent"),
			unattributed: usageIn("unattributed"),
			...(threads.has("upkeep") && { upkeep: usageIn("upkeep") }),
		},
		usage_by_model: Object.fromEntries(models),
	};
}

function tokenRates(rates: Rates | null): Rates | null {
	if (!rates) return null;
	const { input, cache_write_5m, cache_write_1h, cache_read, output } = rates;
	return { input, cache_write_5m, cache_write_1h, cache_read, output };
}

/** Touches are matched on each whole input. Only then does `clean` take the paths out of what is kept. */
export function recordCalls(
	tree: RunTree,
	root: string,
	units: Unit[],
	clean: (text: string) => string,
): RecordedCall[] {
	const scope = { root, units: units.map(({ name }) => name) };
	const findTurn = (call: ToolCallNode): number =>
		tree.requests.filter(({ agent_id }) => agent_id === call.agent_id).findIndex(({ id }) => id === call.request_id);
	return tree.tool_calls.map((call) => {
		const arg = mainArgument(call);
		// A unit's own command is that unit's work alone, even if one of its words is another unit's name.
		const ownUnit = units.find(({ command }) => command && quote(command) === arg);
		const spawns = tree.agents.filter(({ tool_call_id }) => tool_call_id === call.id).length;
		const lastRequest = tree.requests.findLast(({ agent_id }) => agent_id === call.agent_id);
		return {
			tool: call.name,
			kind: call.kind,
			arg: clean(arg).slice(0, MAX_ARG_CHARS),
			basename: lastName(clean(arg).split(" ").at(-1) ?? "").slice(0, MAX_ARG_CHARS),
			arg_len: arg.length,
			parent_tool_use_id: call.parent_tool_use_id,
			by: call.by,
			touches: ownUnit ? [ownUnit.name] : touchedUnits(call, scope),
			turn: Math.max(0, findTurn(call)),
			// A spawn that was refused started no agent, whatever it asked for.
			spawns: call.is_error ? 0 : spawns,
			...(call.preloaded && { preloaded: true }),
			...(spawns > 0 && lastRequest?.id === call.request_id && { direct: true }),
		};
	});
}

function mainArgument({ input, command, paths = [] }: ToolCallNode): string {
	const fields = (input ?? {}) as Record<string, unknown>;
	const values = [command, ...["command", "file_path", "pattern", "path"].map((key) => fields[key]), ...paths];
	return values.find((value) => typeof value === "string") ?? "";
}
