import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { countRequests, FEWEST_CASES, listTerms, shareOfRequests } from "../evidence.js";
import { copyTerms, type Terms } from "../packed.js";
import { changeTerms, HIT } from "../requests.js";
import type { ChangeKind } from "../types.js";

export const FAST_MODE: ChangeKind = {
	propose(history) {
		const fast = listTerms(history.threads, history).filter(isFast);
		const requests = countRequests(fast);
		if (requests < FEWEST_CASES) return [];
		const change: Change = { code: "fast-mode", scope: "all", was: [...new Set(fast.map(({ model }) => model))] };
		const message = `${plural(requests, "request")} paid its higher prices. Replies would come more slowly.`;
		const { saves_usd } = history.replay([change]);
		return [{ change, basis: "ceiling", saves_usd, title: "Turn fast mode off", message }];
	},
	alters: ({ terms }) => terms.some(isFast),
	showsAtOnce: true,
	make({ requests }) {
		for (const request of requests) if (request.missed === "speed" && !request.restarts) request.read = HIT;
		changeTerms(requests, (terms) => (isFast(terms) ? copyTerms(terms, { speed: "standard" }) : terms));
	},
	undo({ requests, history }, { was = [] }) {
		changeTerms(requests, (terms) => {
			const fast = copyTerms(terms, { speed: "fast" });
			return was.includes(terms.model) && !isFast(terms) && history.pricer.ratesFor(fast) ? fast : terms;
		});
	},
	mechanism: () => shareOfRequests("requests at the standard speed", (terms) => !isFast(terms)),
};

function isFast({ speed }: Terms): boolean {
	return speed === "fast" || speed === "ultrafast";
}
