import { type AgentType, quoteFirstCall, type Run, type RunOptions, runAgent } from "@fanmeter/delegation";
import { connectMcp, type McpConnection } from "@fanmeter/delegation/mcp";
import { createPricer, type Pricer } from "@fanmeter/metering";
import { messageOf, StartupError } from "../errors.js";
import { type Config, dailyBudget } from "../settings/config.js";
import type { Environment } from "../settings/environment.js";
import type { Budget } from "../store/budget.js";
import type { Brief } from "../store/history.js";
import type { Amount } from "../store/spend.js";
import type { RunRow } from "../store/tables.js";
import { markForApproval } from "./approval-rules.js";
import { openModels } from "./models.js";

/** Bounds a run whose model has no price, unless the config does. */
const UNPRICED_MAX_TOKENS = 2_000_000;

type Setup = Omit<RunOptions, "prompt">;

/** The configured agent: its model, tools, child types and limits. */
export interface Agent {
	model: string;
	simulated: boolean;
	/** The models that have no listed price, on the tier that their options ask for. */
	unpriced: string[];
	/** For replaying a delegation. The bill itself is what the engine states for each call. */
	pricer: Pricer;
	mcpServers: string[];
	checkMcp: McpConnection["health"];
	budgetFor(user: string): Budget;
	leastCost(brief: Brief): Promise<Amount>;
	run(row: RunRow, brief: Brief, controls: Pick<RunOptions, "signal" | "journal" | "resumeFrom" | "approve">): Run;
	close(): Promise<void>;
}

export async function openAgent(env: Environment, config: Config): Promise<Agent> {
	const models = await openModels(env);
	const model = await models.resolve();
	const agentTypes: Record<string, AgentType> = {};
	for (const [name, { provider_options: providerOptions, ...type }] of Object.entries(config.agent_types)) {
		const own = type.model === undefined ? undefined : await models.resolve(type.model);
		agentTypes[name] = { ...type, providerOptions, model: own };
	}
	const everyModel = [model, ...Object.values(agentTypes).flatMap((type) => type.model ?? [])];
	// A model on this machine costs nothing, though a hosted one of the same name has a list price.
	const local = everyModel.filter(({ provider }) => provider.startsWith("ollama"));
	const prices = {
		...Object.fromEntries(local.map(({ modelId }) => [modelId, { input: 0, output: 0 }])),
		...config.prices,
	};

	const mcp = await connectMcp(config.mcp_servers).catch(refuse);
	const close = async (): Promise<void> => void (await Promise.all([mcp.close(), models.close()]));
	const { settings, provider_options: providerOptions } = config;
	const base = { model, agentTypes, prices, settings, providerOptions, simulated: models.simulated, iterable: false };
	const bounded = { ...config.limits, maxTokens: config.limits.maxTokens ?? UNPRICED_MAX_TOKENS };
	const build = (): Setup => ({ ...base, limits: bounded, tools: markForApproval(mcp.tools, config) });
	const { shared, unpriced } = await checkSetup(build, close);
	const priced = unpriced.length === 0;
	const limits = priced ? config.limits : bounded;
	const briefed = ({ prompt, messages, instructions, maxOutputTokens = Infinity }: Brief): RunOptions => ({
		...shared,
		prompt,
		messages,
		instructions: [config.instructions, instructions].filter(Boolean).join("\n\n") || undefined,
		limits: { ...limits, maxOutputTokens: Math.min(limits.maxOutputTokens, maxOutputTokens) },
	});
	return {
		model: model.modelId,
		simulated: models.simulated,
		unpriced,
		pricer: createPricer({ prices }),
		mcpServers: Object.keys(config.mcp_servers),
		checkMcp: mcp.health,
		close,
		budgetFor(user) {
			const { usd, tokens } = dailyBudget(config, user);
			return {
				day: { usd, tokens },
				run: { usd: limits.maxUsd, tokens: (!priced && limits.maxTokens) || Infinity },
				simulated: models.simulated,
			};
		},
		leastCost: async (brief) => (await quoteFirstCall(briefed(brief))).least,
		run(row, brief, controls) {
			const options = briefed(brief);
			return runAgent({
				...options,
				...controls,
				// The engine takes no cap of zero tokens, and one is as little use.
				limits: {
					...options.limits,
					maxUsd: row.allowance_usd,
					maxTokens: row.allowance_tokens === null ? limits.maxTokens : row.allowance_tokens || 1,
				},
				runId: row.id,
				sessionId: row.conversation_id,
			});
		},
	};
}

/** A quote calls nothing, but finds now what would fail every turn later, and which models no dollar limit can hold. */
async function checkSetup(
	build: () => Setup,
	close: () => Promise<void>,
): Promise<{ shared: Setup; unpriced: string[] }> {
	try {
		const shared = build();
		return { shared, unpriced: (await quoteFirstCall({ ...shared, prompt: "check" })).unpriced };
	} catch (error) {
		await close();
		refuse(error);
	}
}

function refuse(error: unknown): never {
	throw new StartupError(`The config does not work. ${messageOf(error)}`);
}
