import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import {
	countRequests,
	dearestGroup,
	FEWEST_REQUESTS,
	listMainThreads,
	listTerms,
	shareOfRequests,
} from "../evidence.js";
import { findCurrentModel } from "../models.js";
import type { Terms } from "../packed.js";
import { resize } from "../requests.js";
import type { ChangeKind } from "../types.js";

const LEVELS = ["low", "medium", "high", "xhigh", "max"];

export const EFFORT: ChangeKind = {
	propose(history) {
		const thinking = listMainThreads(history).filter(({ counts }) => counts.thinking > 0);
		const raised = listTerms(thinking, history).filter(({ effort = "" }) => LEVELS.indexOf(effort) > 0);
		const [used, terms = []] = dearestGroup(raised, ({ effort }) => effort) ?? [];
		const requests = countRequests(terms);
		if (!used || requests < FEWEST_REQUESTS) return [];
		const effort = LEVELS[LEVELS.indexOf(used) - 1];
		const [model = ""] = dearestGroup(terms, (one) => one.model) ?? [];
		const models = [model, findCurrentModel(model, history.pricer) ?? []].flat();
		const change: Change = { code: "effort", scope: "main", effort, was: [used], models };
		const message = `That is all the thinking of ${plural(requests, "request")}, generated and then carried. A lower effort saves a part of it, and may need more requests.`;
		const { saves_usd } = history.replay([change]);
		return [{ change, basis: "ceiling", saves_usd, title: `Lower the effort from ${used} to ${effort}`, message }];
	},
	alters: ({ terms, counts }, change) => counts.thinking > 0 && terms.some((one) => ranBefore(one, change)),
	showsAtOnce: true,
	make({ thread, requests }, change) {
		let spared = 0;
		for (const request of requests) {
			spared = Math.min(spared, request.thinkingCarried);
			resize(request, request.prompt - spared, thread.floor);
			if (!ranBefore(request.terms, change)) continue;
			request.output -= request.thinking;
			spared += request.thinking;
		}
	},
	mechanism: ({ effort }) => shareOfRequests(`requests at ${effort} effort`, (terms) => terms.effort === effort),
};

function ranBefore({ effort }: Terms, { was = [] }: Change): boolean {
	return effort === was[0];
}
