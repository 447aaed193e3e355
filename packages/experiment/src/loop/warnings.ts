import type { OwnCorpus, Run } from "../corpus/schema.js";

/** About what fits beside Claude Code's own prompt before it compacts a context of 200,000 tokens. */
const MOST_KB_IN_CONTEXT = 480;

export function overflowWarning({ design, provenance }: OwnCorpus): string | undefined {
	const unitKb = design.crossover?.variable === "unit_kb" ? design.crossover.range[1] : (design.unit_kb ?? 0);
	const oneEach = design.arms.every(({ behaviour }) => behaviour === "fanout");
	const kb = unitKb * (oneEach ? 1 : Math.max(...design.units));
	if (kb <= MOST_KB_IN_CONTEXT || provenance?.driver !== "claude-code") return undefined;
	return (
		`warning: one agent would read ${Math.round(kb)} KB, and a context of 200,000 tokens holds about ${MOST_KB_IN_CONTEXT}. ` +
		"Claude Code then compacts it, and markers may be lost. Give fewer or smaller units."
	);
}

/** Where --max-usd sees less than a run spent. */
export function capWarning({ arm, metered, usage_by_model = {} }: Run): string | undefined {
	if (metered === false)
		return `warning: the command of ${arm} printed no stream that fanmeter reads, so --max-usd does not limit what it spends.`;
	const unpriced = Object.entries(usage_by_model).flatMap(([model, { cost_usd }]) => (cost_usd === null ? model : []));
	if (unpriced.length === 0) return undefined;
	return `warning: ${unpriced.join(" and ")} has no known price, so --max-usd counts its tokens at Opus's prices or more. --prices gives it one.`;
}

/** An older Claude Code ignores a setting that it does not know, without a word. */
export function ignoredLifetimeWarning({ design, runs }: OwnCorpus): string | undefined {
	const main = runs.flatMap(({ usage_by_thread }) => (usage_by_thread ? [usage_by_thread.main] : []));
	if (!String(design.cache_ttl).startsWith("1h") || !main.some((usage) => usage.cache_write_5m_tokens > 0))
		return undefined;
	return (
		`warning: this Claude Code did not follow --cache-ttl ${design.cache_ttl}, and the figures are for the ` +
		"5-minute writes that it made. Use a later release."
	);
}
