import type { Lifetime } from "@fanmeter/metering";
import { COMPACT_AT_TOKENS } from "../changes/changes.js";
import type { AdviceCode, Setting } from "./types.js";

/** What a piece of advice asks for, in no client's terms. */
export interface Wish {
	/** Null for the main thread, and undefined for all subagents or for everything. */
	agentType?: string | null;
	lifetime?: Lifetime;
	model?: string;
	/** An instruction that keeps small work inline. Without one, the type is not to be used at all. */
	rule?: string;
}

/** A setting, or words where there is more to do than one edit. */
type Remedy = Setting | string;
type Client = Partial<Record<AdviceCode, (wish: Wish) => Remedy | null>>;

/** Claude Code compacts when this much of its window is left. */
const COMPACTION_HEADROOM_TOKENS = 33_000;
const BUILT_IN_AGENTS = ["Explore", "Plan", "general-purpose"];

type Values = Record<string, unknown>;

const json = (file: string, values: Values, was?: Values): Setting => ({ kind: "json", file, values, was });
const instruct = (file: string, text: string): Setting => ({ kind: "instruction", file, text });
const claudeSettings = (values: Values, was?: Values): Setting => json("~/.claude/settings.json", values, was);
const claudeAgent = ({ agentType }: Wish, fields: Record<string, string>): Setting | null => {
	// A plugin's agents, and those whose type was not logged, have no file of the user's.
	if (!agentType || !/^\w[\w.-]*$/.test(agentType) || agentType === "unknown") return null;
	const built_in = BUILT_IN_AGENTS.includes(agentType);
	const draft = `---\nname: ${agentType}\ndescription: Does one task on its own, and reports back.\n---\n\nDo the task, and reply with what you found.\n`;
	return { kind: "agent", file: `.claude/agents/${agentType}.md`, name: agentType, fields, built_in, draft };
};
const claudeLifetime = (wish: Wish): Setting | null => {
	if (wish.agentType) return claudeAgent(wish, { "experimental.cacheTtl": `${wish.lifetime}` });
	const name = wish.agentType === null ? "promptCacheTtl" : "subagentPromptCacheTtl";
	return claudeSettings({ [name]: wish.lifetime }, { [name]: wish.lifetime === "1h" ? "5m" : "1h" });
};
const codexConfig = (values: Values): Setting => ({ kind: "toml", file: "~/.codex/config.toml", values });
// Codex ignores an agent's file that names only a model.
const codexModel = ({ agentType, model }: Wish): Remedy =>
	agentType === "default"
		? codexConfig({ agents: { default_subagent_model: model } })
		: `In ~/.codex/agents/${agentType}.toml, set model = "${model}". A new file also needs name, description and developer_instructions.`;
const startOneFirst = ({ agentType }: Wish): string =>
	`When you start several ${agentType} subagents, start one first, and the others in your next reply.`;
const packInto = (place: string): string =>
	`Run \`fanmeter pack --out context.txt\`, and put that text ${place}. Start one sibling before the others.`;
const keepInline = ({ agentType, rule }: Wish): string => rule ?? `Do not start ${agentType} subagents.`;

/** All that the advice knows of each client's settings. What a client has no way to change is not advised. */
const CLIENTS: Record<string, Client> = {
	"claude-code": {
		"cache-lifetime": claudeLifetime,
		"shared-prefix": (wish) => instruct("CLAUDE.md", startOneFirst(wish)),
		"shared-reads": (wish) => packInto(`in the body of ${claudeAgent(wish, {})?.file ?? "the agent's definition"}`),
		"agent-floor": (wish) => claudeAgent(wish, { tools: "Read, Grep, Glob, Bash" }),
		"work-inline": ({ agentType, rule }) =>
			rule ? instruct("CLAUDE.md", rule) : claudeSettings({ permissions: { deny: [`Agent(${agentType})`] } }),
		"long-context": () => claudeSettings({ autoCompactWindow: COMPACT_AT_TOKENS + COMPACTION_HEADROOM_TOKENS }),
		"cheaper-model": (wish) => claudeAgent(wish, { model: `${wish.model}` }),
		"fast-mode": () => 'Set "fastMode": false in ~/.claude/settings.json, or in a scripted run\'s --settings.',
	},
	codex: {
		"shared-prefix": (wish) => instruct("AGENTS.md", startOneFirst(wish)),
		"shared-reads": () => packInto("in AGENTS.md"),
		"agent-floor": () => "Shorten AGENTS.md, and turn off the mcp_servers in ~/.codex/config.toml that you do not use.",
		"work-inline": (wish) => instruct("AGENTS.md", keepInline(wish)),
		"long-context": () => codexConfig({ model_auto_compact_token_limit: COMPACT_AT_TOKENS }),
		"cheaper-model": codexModel,
		"fast-mode": () => "Take service_tier out of ~/.codex/config.toml.",
	},
	opencode: {
		"shared-prefix": (wish) => instruct("AGENTS.md", startOneFirst(wish)),
		"shared-reads": () => packInto("in AGENTS.md"),
		"agent-floor": ({ agentType }) =>
			`Set the tools it does not use to "deny", under agent.${agentType}.permission in opencode.json.`,
		"work-inline": (wish) => instruct("AGENTS.md", keepInline(wish)),
		"long-context": () => "Type /compact, or start a new session, when a task is done.",
		"cheaper-model": ({ agentType, model }) => `Set agent.${agentType}.model to PROVIDER/${model} in opencode.json.`,
	},
	gemini: {
		"shared-prefix": (wish) => instruct("GEMINI.md", startOneFirst(wish)),
		"shared-reads": () => packInto("in GEMINI.md"),
		"agent-floor": ({ agentType }) => `List only the tools it uses, under tools: in .gemini/agents/${agentType}.md.`,
		"work-inline": (wish) => instruct("GEMINI.md", keepInline(wish)),
		"long-context": () => json("~/.gemini/settings.json", { model: { compressionThreshold: 0.15 } }),
		"cheaper-model": ({ agentType = "", model }) =>
			json("~/.gemini/settings.json", { agents: { overrides: { [`${agentType}`]: { modelConfig: { model } } } } }),
	},
	engine: {
		"cache-lifetime": ({ agentType, lifetime }) =>
			`In the providerOptions of ${agentType === null ? "runAgent" : "the agent type"}, set anthropic.cacheControl to { type: "ephemeral", ttl: "${lifetime}" }.`,
		"shared-prefix": () => 'Give runAgent the option sharedPrefix: "wait".',
		"shared-reads": () => "Run `fanmeter pack --out context.txt`, and give that text to runAgent as context.",
		"agent-floor": () => "Give the agent type fewer tools and shorter instructions.",
		"work-inline": (wish) => `Add to the instructions: ${keepInline(wish)}`,
		"cheaper-model": ({ model }) => `Give the agent type ${model} as its model.`,
	},
};

export function findRemedy(
	source: string,
	code: AdviceCode,
	wish: Wish,
): { action: string; setting: Setting | null } | null {
	const remedy = Object.hasOwn(CLIENTS, source) ? CLIENTS[source]?.[code]?.(wish) : null;
	if (!remedy) return null;
	return typeof remedy === "string" ? { action: remedy, setting: null } : { action: spell(remedy), setting: remedy };
}

function spell(setting: Setting): string {
	if (setting.kind === "json")
		return `In ${setting.file}, set ${JSON.stringify(setting.values).slice(1, -1).replaceAll('":', '": ')}`;
	if (setting.kind === "instruction") return `Add to ${setting.file}: "${setting.text}"`;
	if (setting.kind !== "agent") return `In ${setting.file}, set ${spellToml(setting.values, "at the top")}`;
	const fields = Object.entries(setting.fields).map(([path, value]) => {
		const [name, section] = path.split(".").reverse();
		return `${name}: ${value}${section ? `, on an indented line under ${section}:` : ""}`;
	});
	const place = setting.built_in ? `Replace it with your own ${setting.file}, with` : `In ${setting.file}, set`;
	return `${place} ${fields.join(", ")}${"tools" in setting.fields ? " (and any other that it needs)" : ""}`;
}

function spellToml(values: Values, place: string): string {
	const entries = Object.entries(values).map(([name, value]) =>
		typeof value === "object"
			? spellToml(value as Values, `under [${name}]`)
			: `${name} = ${JSON.stringify(value)} ${place}`,
	);
	return entries.join(", ");
}
