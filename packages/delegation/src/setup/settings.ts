import type { LanguageModelV3Message } from "@ai-sdk/provider";
import type { ModelMessage } from "@ai-sdk/provider-utils";
import { DELEGATE_TASK } from "../delegate/definition.js";
import { prepareTool, type ReadyTool } from "../tools/prepare.js";
import { describeIssues, refuseOption } from "./error.js";
import { type Limits, limitsSchema } from "./limits.js";
import { readMessages, splitOffPrompt } from "./messages.js";
import type { RunOptions } from "./options.js";
import { optionsSchema } from "./options-schema.js";
import { type ReadySchema, readSchema } from "./schema.js";

export type GivenOptions = Omit<RunOptions, "prompt"> & { prompt?: string };

export type Settings = Omit<RunOptions, "limits" | "tools" | "output"> &
	Required<Pick<RunOptions, "agentTypes" | "sharedPrefix" | "usdPerMinute" | "pack">> & {
		limits: Limits;
		tools: Map<string, ReadyTool>;
		output: ReadySchema | undefined;
		typeOutputs: Map<string, ReadySchema | undefined>;
		/** The conversation before the prompt, from `history` or `messages`. */
		earlier: LanguageModelV3Message[];
	};

/** Checks the options and fills in the defaults. */
export function settle(given: GivenOptions): Settings {
	const options = withPrompt(withJournaled(given));
	const misplaced = Object.keys(limitsSchema.shape).find(
		(name) => name in Object(options) || name in Object(options?.settings),
	);
	if (misplaced) refuseOption(`${misplaced}: a limit goes inside limits`);
	const parsed = optionsSchema.safeParse(options);
	if (!parsed.success) refuseOption(describeIssues(parsed.error));
	if (options.history?.length && options.messages?.length) refuseOption("messages: give either messages or history");
	const { prompt, limits, sharedPrefix, usdPerMinute, pack } = parsed.data;
	checkTools(options);
	const history = options.history?.map(({ role, text }) => ({ role, content: text }));
	return {
		...options,
		prompt,
		tools: new Map(Object.entries(options.tools ?? {}).map(([name, tool]) => [name, prepareTool(name, tool)])),
		agentTypes: { general: {}, ...options.agentTypes },
		output: options.output && readSchema(options.output, "output"),
		typeOutputs: new Map(
			Object.entries(options.agentTypes ?? {}).map(([type, { output }]) => [
				type,
				output && readSchema(output, `agentTypes.${type}.output`),
			]),
		),
		earlier: readMessages(history?.length ? history : (options.messages ?? [])),
		limits: withoutUnset(limits),
		sharedPrefix,
		usdPerMinute,
		pack,
	};
}

export function withoutUnset<Fields extends object>(fields: Fields): Fields {
	return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

/** A resumed run is the same run, and keeps each limit that is not given anew. */
function withJournaled(options: GivenOptions): GivenOptions {
	const first = options?.resumeFrom?.[0];
	if (first?.type !== "run.started") return options;
	return {
		...options,
		prompt: first.prompt ?? options.prompt,
		history: first.history,
		messages: first.messages as ModelMessage[] | undefined,
		runId: first.run_id,
		sessionId: first.session_id,
		// maxTurns decided where each task in the journal ended, so a replay needs it as it was.
		limits: { ...first.limits, ...withoutUnset(options.limits ?? {}), maxTurns: first.limits?.maxTurns },
	};
}

function withPrompt(options: GivenOptions): GivenOptions {
	if (options?.prompt !== undefined || !Array.isArray(options?.messages)) return options;
	return { ...options, ...splitOffPrompt(options.messages) };
}

function checkTools({ tools = {}, agentTypes = {}, approve }: GivenOptions): void {
	const names = Object.keys(tools);
	for (const name of names) {
		if (name === DELEGATE_TASK) refuseOption(`tools.${name}: the engine has a tool of that name, so choose another`);
		if (!/^[\w-]{1,64}$/.test(name)) refuseOption(`tools.${name}: a name is 1 to 64 letters, digits, "_" or "-"`);
		if (tools[name]?.needsApproval && !approve) {
			refuseOption(`tools.${name}.needsApproval: there is nobody to ask, so pass an approve function`);
		}
	}
	for (const [type, { tools: wanted }] of Object.entries(agentTypes)) {
		const missing = wanted?.find((name) => !names.includes(name) && name !== DELEGATE_TASK);
		if (missing === undefined) continue;
		const known = names.join(", ") || "none";
		refuseOption(`agentTypes.${type}.tools: there is no tool "${missing}". The tools are: ${known}`);
	}
}
