import { realpath, stat } from "node:fs/promises";
import { modelId, openModel } from "@fanmeter/delegation/models";
import { createPricer, type PriceList } from "@fanmeter/metering";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../cli/failure.js";
import { loadPrices } from "../history/inputs.js";
import { writeAnswer } from "./answer.js";
import { delegate, inputSchema, type Setup } from "./delegate.js";
import { reportProgress } from "./progress.js";
import { SharedBudget } from "./shared-budget.js";

interface McpFlags {
	model: string;
	maxUsd: number;
	maxCallUsd?: number;
	root: string;
	prices?: string;
}

export async function serve({ model: name, maxUsd, ...flags }: McpFlags): Promise<void> {
	const prices = await loadPrices(flags.prices);
	const model = await openModel(name, process.env);
	requirePrice(modelId(name), prices);
	const maxCallUsd = Math.min(maxUsd, flags.maxCallUsd ?? Math.max(maxUsd / 4, 1));
	const setup = { model, prices, root: await findRoot(flags.root), budget: new SharedBudget(maxUsd, maxCallUsd) };
	const connection = serveStdio(() => createServer(setup, modelId(name)));
	// Closing cancels the calls in flight, which then record what they cost, and nothing is left to keep the process.
	const close = (): unknown => connection.close();
	process.stdin.once("end", close);
	process.once("SIGINT", close).once("SIGTERM", close);
}

function createServer(setup: Setup, modelName: string): McpServer {
	const server = new McpServer({ name: "fanmeter", version: manifest.version });
	const description =
		`Hands reading and searching under ${setup.root} to subagents on ${modelName}, which run in parallel and return short ` +
		"reports, so that the files stay out of your context. They see only what you write here, and cannot edit or run " +
		"anything. Use it for questions that take many files to answer. Read a file yourself if you will edit it.";
	const annotations = { readOnlyHint: true, openWorldHint: false };
	server.registerTool("delegate_task", { description, inputSchema, annotations }, async (input, { mcpReq }) => {
		const watch = { signal: mcpReq.signal, onEvent: reportProgress(mcpReq, input.tasks.length) };
		return writeAnswer(await delegate(input, setup, watch), modelName, setup.budget);
	});
	return server;
}

function requirePrice(model: string, prices: PriceList): void {
	const rates = createPricer({ prices }).ratesFor({ model });
	if (!rates || rates.estimate)
		throw new UsageError(`${model} has no listed price, so --max-usd could not hold. Give its rates with --prices.`);
}

async function findRoot(given: string): Promise<string> {
	const stats = await stat(given).catch(() => null);
	if (!stats?.isDirectory()) throw new UsageError(`--root: ${given} is no folder. Give your project's.`);
	return realpath(given);
}
