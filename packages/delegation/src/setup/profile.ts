import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { createPricer } from "@fanmeter/metering";
import { PricedModel } from "../calls/priced-model.js";
import { delegateDefinition } from "../delegate/input.js";
import { definitionOf } from "../tools/tool.js";
import { SetupError } from "./error.js";
import type { Settings } from "./settings.js";

const CHILD_INSTRUCTIONS =
	"You are a subagent. Do the task you are given. Your last message is all that the agent who asked will see, " +
	"so put the whole answer in it, briefly, and say what you could not do.";

/** What an agent is given. Siblings of one type share one, so their prompts begin with the same bytes. */
export interface Profile {
	type: string;
	depth: number;
	instructions: string;
	/** Opens the first user message. */
	context?: string;
	model: PricedModel;
	/** The caller's tools that this agent may use. */
	toolNames: string[];
	delegates: boolean;
	definitions: LanguageModelV3FunctionTool[];
	/** The size of the instructions, context and definitions. */
	bytes: number;
	children: Map<string, Profile>;
}

/** Makes each profile once, and finds every fault in the tools and models before the run starts. */
export class Profiles {
	readonly root: Profile;
	readonly #settings: Settings;
	readonly #definitions: LanguageModelV3FunctionTool[];
	readonly #delegate: LanguageModelV3FunctionTool;
	readonly #models = new Map<string, PricedModel>();

	constructor(settings: Settings) {
		this.#settings = settings;
		this.#definitions = Object.entries(settings.tools).map(([name, tool]) => definitionOf(name, tool));
		this.#delegate = delegateDefinition(settings.agentTypes);
		const pricer = createPricer({ prices: settings.prices });
		for (const [type, { model, providerOptions }] of Object.entries(settings.agentTypes)) {
			if (model) this.#models.set(type, new PricedModel(model, providerOptions, pricer));
		}
		this.root = this.#make({
			type: "main",
			depth: 0,
			instructions: settings.instructions ?? "",
			model: new PricedModel(settings.model, settings.providerOptions, pricer),
			toolNames: Object.keys(settings.tools),
			delegates: true,
		});
		const [unpriced] = this.unpricedModels;
		if (unpriced !== undefined && settings.limits.maxTokens === undefined) throw unpricedError(unpriced);
	}

	get unpricedModels(): string[] {
		return [this.root.model, ...this.#models.values()].filter(({ priced }) => !priced).map(({ id }) => id);
	}

	childOf(parent: Profile, type: string): Profile {
		const known = parent.children.get(type);
		if (known) return known;
		const { instructions, tools, delegates = true, providerOptions } = this.#settings.agentTypes[type] ?? {};
		const child = this.#make({
			type,
			depth: parent.depth + 1,
			instructions: instructions ?? CHILD_INSTRUCTIONS,
			context: this.#settings.context?.trim() ? this.#settings.context : undefined,
			model: this.#models.get(type) ?? (providerOptions ? parent.model.with(providerOptions) : parent.model),
			toolNames: parent.toolNames.filter((name) => tools?.includes(name) ?? true),
			delegates,
		});
		parent.children.set(type, child);
		return child;
	}

	#make(given: Omit<Profile, "definitions" | "bytes" | "children">): Profile {
		const delegates = given.delegates && given.depth < this.#settings.limits.maxDepth;
		const definitions = this.#definitions.filter(({ name }) => given.toolNames.includes(name));
		if (delegates) definitions.push(this.#delegate);
		const bytes = Buffer.byteLength(given.instructions + (given.context ?? "") + JSON.stringify(definitions));
		return { ...given, delegates, definitions, bytes, children: new Map() };
	}
}

function unpricedError(model: string): SetupError {
	return new SetupError(
		"unpriced_model",
		`Cannot hold the run to limits.maxUsd: the model "${model}" has no known price. ` +
			`Give its price in prices["${model}"], or set a token limit in limits.maxTokens.`,
	);
}
