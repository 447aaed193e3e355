import { findEndpoint, ModelError, modelId } from "@fanmeter/delegation/models";
import { createPricer } from "@fanmeter/metering";
import { ExperimentError } from "../../error.js";
import type { Environment, ExperimentOptions } from "../../options.js";
import type { ArmPlan } from "../../setup/experiment.js";
import { ENGINE_TOOLS } from "./driver.js";
import { fullModelName } from "./models.js";

/** Refuses what the engine could not run, before any arm has spent. */
export function checkForEngine(
	arms: ArmPlan[],
	{ sim, priceList, cacheTtl = "default" }: ExperimentOptions,
	env: Environment,
): void {
	if (cacheTtl !== "default" && cacheTtl !== "5m")
		refuse("The engine always caches for 5 minutes. Leave out --cache-ttl, or use --driver claude-code.");
	const pricer = createPricer({ prices: priceList });
	for (const arm of arms) {
		const definitions = Object.values(arm.definitions ?? {});
		for (const model of [arm, ...definitions].flatMap(({ model }) => model ?? [])) {
			if (!sim) checkAccess(model, { ...env, ...arm.env });
			const id = modelId(model);
			const rates = pricer.ratesFor({ model: id });
			// A hard limit cannot rest on an estimate.
			if (!rates || rates.estimate)
				refuse(
					`Arm ${arm.name}: the model "${id}" has no known price, so the engine cannot cap its spend. Give its full id, or its prices with --prices FILE.`,
				);
		}
		const stray = definitions.flatMap(({ tools = [] }) => tools).find((tool) => !ENGINE_TOOLS.includes(tool));
		if (stray) refuse(`Arm ${arm.name}: the engine has no tool "${stray}". Give any of ${ENGINE_TOOLS.join(", ")}.`);
	}
}

function checkAccess(model: string, env: Environment): void {
	try {
		findEndpoint(fullModelName(model, false), env);
	} catch (error) {
		if (!(error instanceof ModelError)) throw error;
		refuse(error.code === "missing_key" ? `${error.message} Set it, or add --sim to run free.` : error.message);
	}
}

function refuse(message: string): never {
	throw new ExperimentError("no-driver", message);
}
