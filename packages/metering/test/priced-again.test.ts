import { NO_USAGE } from "@fanmeter/events";
import { expect, test } from "vitest";
import { createPricer, settle } from "../src/index.js";

test("a priced tree's agents take the new prices when they are priced again", () => {
	const usage = { ...NO_USAGE, input_tokens: 1e6 };
	const records = [{ request_id: "r", time: 0, model: "own", speed: "standard", usage, exact: true }];
	const agents = [{ id: "main", agent_type: "main", thread: "main", records, calls: [], arrivals: [] }];
	const priceAt = (input, agents) =>
		settle({ id: "s", agents, statements: [] }, createPricer({ prices: { own: { input, output: 1 } } }));
	const [again] = priceAt(3, priceAt(2, agents).agents).agents;
	expect([again.own.cost_usd, again.subtree.cost_usd, again.charges[0].cost_usd]).toEqual([3, 3, 3]);
});
