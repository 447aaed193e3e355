import { NO_USAGE, type Usage } from "@fanmeter/events";
import { createPricer, type PriceList } from "@fanmeter/metering";
import type { Model } from "../setup/sdk-types.js";
import { CHECKS } from "./checks.js";
import { type DoctorOptions, Examination, hasListedPrice } from "./examination.js";
import { type Finding, Verdict } from "./finding.js";

/** A round figure for all checks together, with room for a model that thinks a little. */
const USUAL_USAGE = { ...NO_USAGE, input_tokens: 12_000, output_tokens: 2000 };

export interface CheckResult extends Finding {
	name: keyof typeof CHECKS;
	seconds: number;
}

export interface DoctorReport {
	model: string;
	/** True when every check that applies to this model was made, and passed. */
	ok: boolean;
	checks: CheckResult[];
	usage: Usage;
	/** Null when the model has no price. */
	cost_usd: number | null;
	/** False when the cost holds an estimate, as it does for the call that is aborted. */
	exact: boolean;
}

/** Runs the engine through a few small jobs on a model, which is paid for them, and says what failed and why. */
export async function checkModel(
	model: Model,
	options: DoctorOptions & { onCheck?: (check: CheckResult) => void } = {},
): Promise<DoctorReport> {
	const examination = new Examination(model, options);
	const checks: CheckResult[] = [];
	let stoppedBy: string | undefined;
	for (const name of Object.keys(CHECKS) as CheckResult["name"][]) {
		const start = Date.now();
		const verdict = stoppedBy
			? new Verdict({ status: "skipped", detail: stoppedBy })
			: await judge(CHECKS[name], examination);
		if (verdict.endsAll || (name === "answer" && verdict.finding.status === "failed"))
			stoppedBy = `Not made, since the checks ended at "${name}".`;
		const check = { name, ...verdict.finding, seconds: (Date.now() - start) / 1000 };
		checks.push(check);
		options.onCheck?.(check);
	}
	const ok = !stoppedBy && checks.every(({ status }) => status !== "failed");
	return { model: model.modelId, ok, checks, ...examination.bill() };
}

/** What the checks usually cost. Null when the model has no price. */
export function estimateCheckUsd(model: string, prices?: PriceList): number | null {
	const pricer = createPricer({ prices });
	return hasListedPrice(pricer, model)
		? pricer.costOf({ model, time: null, speed: "standard", usage: USUAL_USAGE })
		: null;
}

async function judge(check: (examination: Examination) => Promise<string>, examination: Examination): Promise<Verdict> {
	try {
		return new Verdict({ status: "passed", detail: await check(examination) });
	} catch (error) {
		if (error instanceof Verdict) return error;
		throw error;
	}
}
