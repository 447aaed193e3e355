import { createPricer } from "@fanmeter/metering";
import { PricedModel } from "../calls/priced-model.js";
import { defineDelegateTool } from "../delegate/definition.js";
import type { Definition } from "../tools/prepare.js";
import { SetupError } from "./error.js";
import type { AgentLimits, Limits } from "./limits.js";
import type { ReadySchema } from "./schema.js";
import type { ProviderOptions } from "./sdk-types.js";
import { type Settings, withoutUnset } from "./settings.js";

const CHILD_INSTRUCTIONS =
	"You are a subagent. Do the task you are given. Your last message is all that the agent who asked will see, " +
	"so put the whole answer in it, briefly, and say what you could not do.";

/** What a task says that bears on its agent's profile. */
export interface ChildKind {
	type: string;
	isFork: boolean;
	isPreloaded: boolean;
}

/** What an agent is given. Siblings of one type share one, so their prompts begin with the same bytes. */
export interface Profile {
	type: string;
	depth: number;
	instructions: string;
	/** Opens the first user message. */
	context?: string;
	model: PricedModel;
	/** The model's, with a cap on the provider's own tools where that goes here. */
	providerOptions: ProviderOptions | undefined;
	/** How often the provider may run its own tools within one call. */
	providerUses: number;
	/** The run's, with the type's laid over them. */
	limits: Limits;
	/** The type's alone. */
	ownLimits?: AgentLimits;
	/** The caller's tools that this agent may use. */
	toolNames: string[];
	delegates: boolean;
	/** What the model is shown. A fork is shown its parent's, or the cache would miss. */
	definitions: Definition[];
	/** What its type says that each answer must be. */
	output?: ReadySchema;
	isPreloaded?: boolean;
	isFork: boolean;
	isUpkeep: boolean;
	/** The size of the instructions, context and definitions. */
	bytes: number;
	children: Map<string, Profile>;
}

/** Makes each profile once, and finds every fault in the models before the run starts. */
export class Profiles {
	readonly root: Profile;
	readonly #settings: Settings;
	readonly #pricer: ReturnType<typeof createPricer>;
	readonly #models = new Map<string, PricedModel>();

	constructor(settings: Settings) {
		this.#settings = settings;
		this.#pricer = createPricer({ prices: settings.prices });
		for (const [type, { model, providerOptions, settings: own }] of Object.entries(settings.agentTypes)) {
			if (model) this.#models.set(type, new PricedModel(model, providerOptions, own, this.#pricer));
		}
		this.root = this.#make({
			type: "main",
			depth: 0,
			instructions: settings.instructions ?? "",
			model: new PricedModel(settings.model, settings.providerOptions, settings.settings, this.#pricer),
			limits: settings.limits,
			toolNames: [...settings.tools.keys()],
			delegates: true,
		});
		const [unpriced] = this.unpricedModels;
		if (unpriced !== undefined && settings.limits.maxTokens === undefined) throw unpricedError(unpriced);
	}

	get unpricedModels(): PricedModel[] {
		return [this.root.model, ...this.#models.values()].filter(({ unpriced }) => unpriced);
	}

	/** Prices the calls of an earlier journal, whose model the options may no longer have. */
	modelFor(type: string, id: string): PricedModel {
		const known = [this.#models.get(type), this.root.model, ...this.#models.values()].find((model) => model?.id === id);
		return known ?? this.root.model.named(id);
	}

	child(parent: Profile, kind: ChildKind): Profile {
		const { type, isFork, isPreloaded } = kind;
		// A fork is shown the tool whatever it is given, so withholding it would save nothing.
		const key = isFork ? `\0fork ${type}` : isPreloaded ? `\0preloaded ${type}` : type;
		const child = parent.children.get(key) ?? (isFork ? this.#makeFork(parent, type) : this.#makeChild(parent, kind));
		parent.children.set(key, child);
		return child;
	}

	#makeFork(parent: Profile, type: string): Profile {
		const own = this.child(parent, { type, isFork: false, isPreloaded: false });
		return { ...this.#show(own, parent.definitions), isFork: true, children: new Map() };
	}

	#makeChild(parent: Profile, { type, isPreloaded }: ChildKind): Profile {
		const { agentTypes, typeOutputs, context, limits: runLimits } = this.#settings;
		const { instructions, tools, delegates = !isPreloaded, providerOptions, settings, limits } = agentTypes[type] ?? {};
		const ownModel = this.#models.get(type);
		const inherited =
			providerOptions || settings
				? parent.model.with(providerOptions ?? parent.model.providerOptions, { ...parent.model.settings, ...settings })
				: parent.model;
		const ownLimits = limits && withoutUnset(limits);
		return this.#make({
			type,
			depth: parent.depth + 1,
			instructions: instructions ?? CHILD_INSTRUCTIONS,
			context: context?.trim() ? context : undefined,
			model: ownModel ?? inherited,
			limits: { ...runLimits, ...ownLimits },
			ownLimits,
			toolNames: parent.toolNames.filter((name) => tools?.includes(name) ?? true),
			delegates,
			isPreloaded,
			output: typeOutputs.get(type),
		});
	}

	#make(
		given: Omit<
			Profile,
			"definitions" | "providerOptions" | "providerUses" | "isFork" | "isUpkeep" | "bytes" | "children"
		>,
	): Profile {
		const { tools, agentTypes, limits } = this.#settings;
		const delegates = given.delegates && given.depth < limits.maxDepth;
		const definitions: Definition[] = given.toolNames.flatMap((name) => tools.get(name)?.definition ?? []);
		if (delegates) definitions.push(defineDelegateTool(agentTypes, definitions.length > 0));
		const bytes = Buffer.byteLength(given.instructions + (given.context ?? "") + JSON.stringify(definitions));
		return this.#show({ ...given, delegates, isFork: false, isUpkeep: false, bytes, children: new Map() }, definitions);
	}

	#show(
		profile: Omit<Profile, "definitions" | "providerOptions" | "providerUses">,
		definitions: Definition[],
	): Profile {
		const uses = definitions.reduce((sum, { name }) => sum + (this.#settings.tools.get(name)?.providerUses ?? 0), 0);
		const { providerOptions } = profile.model;
		if (uses === 0 || !definitions.some((each) => each.type === "provider" && each.id.startsWith("openai."))) {
			return { ...profile, definitions, providerOptions, providerUses: uses };
		}
		const openai = { maxToolCalls: uses, ...providerOptions?.openai };
		return {
			...profile,
			definitions,
			providerOptions: { ...providerOptions, openai },
			providerUses: openai.maxToolCalls,
		};
	}
}

function unpricedError({ id: model, unpriced }: PricedModel): SetupError {
	return new SetupError(
		"unpriced_model",
		`Cannot hold the run to limits.maxUsd: the model ${unpriced}. ` +
			`Give its price in prices["${model}"], or set a token limit in limits.maxTokens.`,
	);
}
