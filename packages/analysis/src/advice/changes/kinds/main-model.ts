import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { roughPercent } from "../../words/figures.js";
import {
	countRequests,
	dearestGroup,
	FEWEST_REQUESTS,
	listMainThreads,
	listTerms,
	shareOfRequests,
} from "../evidence.js";
import { changeModel, findCurrentModel, isModel, tokensFor } from "../models.js";
import type { Terms } from "../packed.js";
import type { ChangeKind } from "../types.js";

export const MAIN_MODEL: ChangeKind = {
	propose(history) {
		const all = listTerms(listMainThreads(history), history);
		const current = new Map(
			[...new Set(all.map(({ model }) => model))].map((model) => [model, findCurrentModel(model, history.pricer)]),
		);
		const older = all.filter(({ model }) => current.get(model));
		const [model, terms = []] = dearestGroup(older, (one) => current.get(one.model)) ?? [];
		const requests = countRequests(terms);
		if (!model || requests < FEWEST_REQUESTS) return [];
		const newestFirst = terms.toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0));
		const was = [...new Set(newestFirst.map((one) => one.model))];
		const change: Change = { code: "main-model", scope: "main", model, was };
		const more = tokensFor(was[0] as string, model) - 1;
		const tokens = more > 0 ? `${roughPercent(more)} more tokens for the same text` : "the same tokens";
		const message = `${plural(requests, "request")} ran on ${was.join(" or ")}. This supposes that the newer model of that class works the same way, and counts ${tokens}.`;
		const { saves_usd } = history.replay([change]);
		return [{ change, basis: "ceiling", saves_usd, title: `Move the main thread to ${model}`, message }];
	},
	alters: ({ terms }, change) => terms.some((one) => ranBefore(one, change)),
	showsAtOnce: true,
	make: (replay, change) => changeModel(replay, change.model as string, (terms) => ranBefore(terms, change)),
	undo: (replay, { model, was = [] }) => changeModel(replay, was[0] as string, (terms) => isModel(terms, model)),
	mechanism: ({ model }) => shareOfRequests(`requests on ${model}`, (terms) => isModel(terms, model)),
};

function ranBefore({ model }: Terms, { was = [] }: Change): boolean {
	return was.includes(model);
}
