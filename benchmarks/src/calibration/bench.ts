import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { DEFAULT_PROFILE } from "@fanmeter/simulator";
import { compareWithPublished } from "./compare.js";
import { readJson } from "./corpus.js";
import { fitBytesPerToken, fitProfile } from "./fit.js";
import { type Observation, observe } from "./observe.js";

const OBSERVATION = join(import.meta.dirname, "observation.json");

// Each flag drives real Claude Code for several minutes. With none, this only repeats the fit.
const { values } = parseArgs({ options: { observe: { type: "boolean" }, compare: { type: "string" } } });
if (![undefined, "4", "8"].includes(values.compare))
	throw new Error("The corpus has 4 and 8 units. Give --compare one of them.");

if (values.observe) writeFileSync(OBSERVATION, `${JSON.stringify(observe(fitBytesPerToken()), null, "\t")}\n`);

const fitted = fitProfile(readJson<Observation>(OBSERVATION));
console.table({ "fitted at 4 units": fitted, "simulator's default": DEFAULT_PROFILE });
if (!isDeepStrictEqual(fitted, DEFAULT_PROFILE)) {
	console.error("The default profile is not the fitted one. Change it in packages/simulator/src/options.ts.");
	process.exitCode = 1;
}

if (values.compare) compareWithPublished(Number(values.compare));
else console.log("Add --compare 8 to run real Claude Code against the published ratios (5 minutes, Linux x64).");
