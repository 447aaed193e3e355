import type { AdviceReport, Delegation } from "@fanmeter/analysis";
import { createNamer, createNames, type Names, shareableWarnings } from "./names.js";
import { pick, renameKeys } from "./pick.js";

const SEVERAL_TYPES = " + ";

/** A report without its tasks, and with a stand-in for each name that may not be shown, in its sentences too. */
export function shareableAdvice(report: AdviceReport): AdviceReport {
	const names = createNames();
	const person = createNamer("person");
	const { overall, by_agent_type } = report.delegating;
	const nameTypes = (types: string): string => types.split(SEVERAL_TYPES).map(names.agentType).join(SEVERAL_TYPES);
	return {
		...pick(report, "simulated", "since", "until", "sessions", "totals", "replays", "together", "by_class"),
		...pick(report, "rebuilds", "backtest", "comparison", "target"),
		says: { ...report.says, team: null },
		taken: [],
		applied: [],
		people: report.people.map((one) => ({
			...pick(one, "cost_usd", "sessions", "floor_tokens", "together"),
			user: one.user && person(one.user),
		})),
		by_cause: report.by_cause,
		by_tool: {},
		by_command: {},
		by_prefix: {},
		main_models: {},
		delegating: { overall, by_agent_type: renameKeys(by_agent_type, nameTypes, (payoff) => payoff), break_even: null },
		delegations: report.delegations.map((one) => shareableDelegation(one, names)),
		advice: report.advice.map((one) => {
			const scope = names.agentType(one.scope);
			const models = [...(one.change.was ?? []), ...(one.change.models ?? []), one.change.model ?? []].flat();
			const hideModels = (text: string): string =>
				models.reduce((rest, model) => rest.replaceAll(model, names.model(model)), text);
			return {
				...pick(
					one,
					"code",
					"saves_usd",
					"saves_low_usd",
					"saves_high_usd",
					"saves_share",
					"bill_share",
					"limit_shares",
					"basis",
				),
				user: one.user && person(one.user),
				change: { code: one.code, scope: "all" },
				message: hideModels(one.message),
				source: names.source(one.source),
				scope,
				title: hideModels(one.title.replaceAll(one.scope, scope)),
				// An action may spell the name in other ways, as in a file's.
				action: scope === one.scope && !one.change.parts ? hideModels(one.action) : "Add --detail for what to edit.",
				setting: null,
				stretches: one.stretches?.map((stretch) => ({
					...pick(stretch, "first_request", "last_request", "time", "tokens", "later_requests", "saves_usd"),
					session_id: names.session(stretch.session_id),
					agent_id: "",
				})),
			};
		}),
		warnings: shareableWarnings(report.warnings),
	};
}

export function shareableDelegation(one: Delegation, names: Names): Delegation {
	return {
		...pick(one, "verdict", "saved_low_usd", "saved_high_usd", "saved_low_seconds", "saved_high_seconds"),
		...pick(one, "time", "cost_usd", "price_part_usd", "cannot_say", "adds_compaction"),
		session_id: names.session(one.session_id),
		agent_types: one.agent_types.map(names.agentType),
		parent_id: "",
		agent_ids: [],
		tool_call_ids: [],
		asked: [],
		shape: null,
	};
}
