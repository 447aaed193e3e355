import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const PUBLISHED = fileURLToPath(new URL("../../../../apps/bench-cli/examples/published-corpus.json", import.meta.url));
const RATES = { input: 5, cache_write_5m: 6.25, cache_write_1h: 10, cache_read: 0.5, output: 25 };
const UNITS = ["a", "b"];

export const published = () => JSON.parse(readFileSync(PUBLISHED, "utf8"));

export const spawn = (more) => ({ tool: "Agent", parent_tool_use_id: null, touches: [], turn: 0, ...more });
export const read = (unit, more) => ({ tool: "Read", parent_tool_use_id: null, touches: [unit], turn: 0, ...more });
export const subagentRead = (unit) => read(unit, { parent_tool_use_id: `spawn-${unit}` });

function billed(cost, input, write5m, write1h, cacheRead, output) {
	const usage = {
		input_tokens: input,
		cache_write_5m_tokens: write5m,
		cache_write_1h_tokens: write1h,
		cache_read_tokens: cacheRead,
		output_tokens: output,
	};
	const context = input + write5m + write1h + cacheRead;
	return { cost, context, usage, usage_by_model: { opus: { usage, cost_usd: cost, rates: RATES } } };
}

// Fan-out's bill holds a cent that no token explains.
const ARMS = {
	fanout: () => ({
		...billed(0.715, 1000, 80_000, 10_000, 100_000, 2000),
		tool_calls: [spawn(), spawn(), ...UNITS.map(subagentRead)],
	}),
	inline: () => ({ ...billed(0.835, 0, 0, 80_000, 20_000, 1000), tool_calls: UNITS.map((unit) => read(unit)) }),
};

/** A clean simulated corpus at two units, whose rounds have these wall ratios. */
export function corpusOf(ratios = [2, 2.1, 2.2, 2.3, 2.4, 2.5], design = {}, sizes = []) {
	const arms = Object.keys(ARMS).map((name) => ({ name, behaviour: name }));
	const runs = ratios.flatMap((ratio, round) =>
		arms.map(({ name }, index) => ({
			arm: name,
			n: 2,
			round,
			order_in_round: (index + round) % 2,
			unit_size: sizes[round],
			status: "ok",
			wall: name === "fanout" ? 10 * ratio : 10,
			markers_expected: 2,
			markers_found: 2,
			fixture_files: 2,
			fixture_digest: `digest-${round}`,
			isolation_ok: true,
			...ARMS[name](),
		})),
	);
	return {
		format_version: 1,
		simulated: true,
		matcher_self_test_ok: true,
		design: { workload: "markers", arms, units: [2], rounds: ratios.length, ...design },
		runs,
	};
}

/** A search whose arms are level at 3 seconds a unit, unless `ratioAt` says otherwise. */
export function searchCorpus(ratioAt = (size) => (1.75 + size / 12) / (1 + size / 3)) {
	const sizes = [0.25, 32, 4.59, 1.74, 0.66, 12.1, 4.2, 2.1, 2.1, 4.2, 4.2, 2.1];
	const ratios = sizes.map((size, round) => ratioAt(size) * (round % 2 ? 1.02 : 0.98));
	return corpusOf(ratios, { rounds: "auto", crossover: { variable: "unit_seconds", range: [0.25, 32] } }, sizes);
}
