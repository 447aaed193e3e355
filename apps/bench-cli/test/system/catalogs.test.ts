// A client's next release may name a model or a tier that has no price here. Moving its pin then fails these tests.
import { join } from "node:path";
import { speedOfTier } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import { startSimulator } from "@fanmeter/simulator";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../cli.js";
import { claude } from "./hooks/claude.js";

const CODEX = join(import.meta.dirname, "../../../../tools/codex/node_modules/@openai/codex/bin/codex.js");
const { ratesFor } = createPricer();

test("every model and tier in Codex's catalog has a price or an estimate", async () => {
	const options = { env: { HOME: tempDir(), PATH: "/usr/bin:/bin" }, extendEnv: false, stdin: "ignore" };
	const { models } = JSON.parse(
		(await execa(process.execPath, [CODEX, "debug", "models", "--bundled"], options)).stdout,
	);
	const tiers = models.flatMap(({ slug, service_tiers }) => service_tiers.map(({ id }) => ({ slug, id })));
	expect(tiers.length).toBeGreaterThan(5);
	expect(models.map(({ slug }) => slug).filter((model) => !ratesFor({ model }))).toEqual([]);
	const isPriced = ({ slug, id }) =>
		speedOfTier(id) !== "standard" && ratesFor({ model: slug, speed: speedOfTier(id) });
	expect(tiers.filter((tier) => !isPriced(tier))).toEqual([]);
});

test("every model that Claude Code offers has the price that it shows, and a price for its fast mode", async () => {
	const sim = await startSimulator({ speed: Infinity, policy: () => ({ text: "Unused." }) });
	onTestFinished(() => sim.close());
	const input = `${JSON.stringify({ type: "control_request", request_id: "1", request: { subtype: "initialize" } })}\n`;
	const flags = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
	const { stdout } = await claude(flags, { url: sim.url, input, env: { ANTHROPIC_MODEL: undefined } });
	const { models } = stdout
		.split("\n")
		.map((line) => JSON.parse(line))
		.find(({ type }) => type === "control_response").response.response;
	expect(models.length).toBeGreaterThan(3);
	for (const { resolvedModel: model, description, supportsFastMode } of models) {
		const [input, output] = /\$([\d.]+)\/\$([\d.]+) per Mtok/.exec(description).slice(1).map(Number);
		expect(ratesFor({ model }), model).toMatchObject({ input, output });
		if (supportsFastMode) expect(ratesFor({ model, speed: "fast" }).input, model).toBeGreaterThan(input);
	}
});
