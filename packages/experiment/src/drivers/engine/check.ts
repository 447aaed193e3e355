import { createPricer } from "@fanmeter/metering";
import { ExperimentError } from "../../error.js";
import type { Environment, ExperimentOptions } from "../../options.js";
import type { ArmPlan } from "../../setup/experiment.js";
import { ENGINE_TOOLS } from "./driver.js";

/** Refuses what the engine could not run, before any arm has spent. */
export function checkForEngine(
	arms: ArmPlan[],
	{ sim, claude, cacheTtl = "default" }: ExperimentOptions,
	env: Environment,
): void {
	if (claude !== undefined)
		throw new ExperimentError("no-driver", "--claude does not apply to --driver engine. Leave out one of them.");
	if (cacheTtl !== "default" && cacheTtl !== "5m")
		throw new ExperimentError(
			"no-driver",
			"The engine always caches for 5 minutes. Leave out --cache-ttl, or use --driver claude-code.",
		);
	if (!sim && !env.ANTHROPIC_API_KEY)
		throw new ExperimentError(
			"no-driver",
			"A live run of the engine needs ANTHROPIC_API_KEY. Set it, or add --sim to run free.",
		);
	const pricer = createPricer();
	for (const arm of arms) {
		const definitions = Object.values(arm.definitions ?? {});
		const unpriced = [arm, ...definitions].find(({ model }) => model !== undefined && !pricer.ratesFor({ model }));
		if (unpriced)
			throw new ExperimentError(
				"no-driver",
				`Arm ${arm.name}: the model "${unpriced.model}" has no known price, so the engine cannot cap its spend. Give a full Anthropic model id.`,
			);
		const stray = definitions.flatMap(({ tools = [] }) => tools).find((tool) => !ENGINE_TOOLS.includes(tool));
		if (stray)
			throw new ExperimentError(
				"no-driver",
				`Arm ${arm.name}: the engine has no tool "${stray}". Give any of ${ENGINE_TOOLS.join(", ")}.`,
			);
	}
}
