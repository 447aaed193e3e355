import type { PricedRun } from "@fanmeter/analysis/node";
import type { Pricer } from "@fanmeter/metering";
import { listSpans, toOtlp } from "@fanmeter/metering/spans";

export function describeForOtlp(pricer: Pricer, detail: boolean | undefined): (run: PricedRun) => object {
	return ({ tree }) => toOtlp(listSpans(tree, pricer, { content: detail }));
}
