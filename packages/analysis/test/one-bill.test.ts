import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createPricer, priceRun } from "@fanmeter/metering";
import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachRun, measureTranscript, meterFiles, readSessionState, traceFiles } from "../src/node.js";
import { CAPTURES, folderOf, prompt, reply, result, rounded, saveAsEvents, spawn, usage } from "./histories.js";

const bill = ({ totals, by_agent_type, by_thread, by_model, by_day, by_source, subagents }) =>
	rounded({ totals, by_agent_type, by_thread, by_model, by_day, by_source, subagents });

test.each(
	CAPTURES.flatMap(({ name, projects, streams }) => [
		{ name: `${name}, stored`, paths: [projects] },
		{ name: `${name}, streamed`, paths: streams },
		{ name: `${name}, both`, paths: [projects, ...streams] },
	]),
)("$name: events keep the bill", async ({ paths }) => {
	const direct = await meterFiles(paths);
	expect(direct.totals.cost_usd).toBeGreaterThan(0);
	expect(bill(await meterFiles([await saveAsEvents(paths)]))).toEqual(bill(direct));
});

/** Dollars a million tokens of input, reads and output. */
const PRICES = { "claude-haiku-4-5": [1, 0.1, 5], "claude-opus-4-8": [5, 0.5, 25] };
const tokens = fc.integer({ min: 1, max: 50_000 });
const requests = fc.array(fc.record({ input: tokens, read: tokens, output: tokens }), { minLength: 2, maxLength: 4 });
const models = fc.constantFrom(...Object.keys(PRICES));
const sessions = fc.record({
	agents: fc.array(
		fc.record({
			parent: fc.nat(),
			type: fc.constantFrom("Explore", "Plan"),
			model: models,
			requests,
			lost: fc.boolean(),
		}),
		{ minLength: 1, maxLength: 6 },
	),
	stated: fc.boolean(),
	unshown: fc.option(fc.record({ input: tokens, read: tokens, output: tokens })),
});

/** A tree of agents as Claude Code stores it. Stated totals make up for a lost file, and for a request that no line shows. */
function writeSession({ agents, stated, unshown }) {
	const parentIndex = (index) => agents[index].parent % index;
	const children = (index) => [...agents.keys()].filter((child) => child > 0 && parentIndex(child) === index);
	const files = {};
	const billed = [...(stated && unshown ? [{ ...unshown, model: agents[0].model }] : [])];
	for (const [index, { model, requests, lost }] of agents.entries()) {
		const agentId = index > 0 ? `a${index}` : undefined;
		const calls = children(index).map((child) => spawn(`call${child}`, agents[child].type, `Task ${child}`));
		const [first, ...later] = requests.map(({ input, read, output }, turn) =>
			reply(`msg_${index}_${turn}`, usage(input, output, { cache_read_input_tokens: read }), {
				agentId,
				model,
				second: 10 * turn + index,
				content: turn === 0 ? calls : [],
			}),
		);
		const results = children(index).map((child) =>
			result(`call${child}`, { agentId: `a${child}` }, { agentId, second: 9 }),
		);
		billed.push(...requests.map((request) => ({ ...request, model })));
		if (index > 0 && lost && stated && calls.length === 0) continue;
		files[index > 0 ? `s/subagents/agent-${agentId}.jsonl` : "s.jsonl"] = [
			prompt(`Task ${index}`, { agentId }),
			first,
			...results,
			...later,
		];
	}
	const dollars = (some) =>
		some.reduce(
			(sum, { model, input, read, output }) =>
				sum + (input * PRICES[model][0] + read * PRICES[model][1] + output * PRICES[model][2]) / 1e6,
			0,
		);
	const total = (model) => {
		const own = billed.filter((request) => request.model === model);
		const sum = (field) => own.reduce((sum, request) => sum + request[field], 0);
		return [
			model,
			{
				inputTokens: sum("input"),
				cacheReadInputTokens: sum("read"),
				cacheCreationInputTokens: 0,
				outputTokens: sum("output"),
				costUSD: dollars(own),
			},
		];
	};
	if (stated)
		files["s.jsonl"].push({
			type: "cost-state",
			sessionId: "s",
			modelUsage: Object.fromEntries([...new Set(billed.map(({ model }) => model))].map(total)),
		});
	return { transcript: join(folderOf(files), "s.jsonl"), usd: dollars(billed) };
}

test("the scan, its index, events, a trace, a cost log, a run's bill and the status line all give the true bill", async () => {
	const check = async (session) => {
		const { transcript, usd } = writeSession(session);
		const scanned = await meterFiles([transcript]);
		const cache = { folder: folderOf(), version: "1" };
		const log = join(folderOf(), "log.jsonl");
		writeFileSync(log, JSON.stringify((await measureTranscript(transcript, { cache })).row));
		for (const paths of [[transcript], [await saveAsEvents([transcript])], [log]])
			expect(bill(await meterFiles(paths, { cache }))).toEqual(bill(scanned));

		const trace = await traceFiles([transcript]);
		const totals = [scanned.totals, trace.total, (await readSessionState(transcript)).total].map(
			({ cost_usd }) => cost_usd,
		);
		totals.push(trace.agents[0].subtree.cost_usd + trace.unattributed.cost_usd);
		await forEachRun([transcript], {}, ({ tree }) => void totals.push(priceRun(tree, createPricer()).total.cost_usd));
		expect(totals).toEqual(Array(5).fill(expect.closeTo(usd, 9)));
	};
	await fc.assert(fc.asyncProperty(sessions, check), { seed: 1, numRuns: 60 });
});
