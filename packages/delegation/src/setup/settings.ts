import { DELEGATE_TASK } from "../delegate/definition.js";
import { prepareTool, type ReadyTool } from "../tools/prepare.js";
import { describeIssues, refuseOption } from "./error.js";
import { type Limits, limitsSchema } from "./limits.js";
import { type Opening, readOpening } from "./opening.js";
import type { RunOptions } from "./options.js";
import { optionsSchema, promptSchema } from "./options-schema.js";
import { type ReadySchema, readOutput } from "./schema.js";

export type GivenOptions = Omit<RunOptions, "prompt"> & { prompt?: string };

export type Settings = Omit<RunOptions, "limits" | "tools" | "output"> &
	Required<Pick<RunOptions, "agentTypes" | "sharedPrefix" | "usdPerMinute" | "pack">> &
	Omit<Opening, "prompt"> & {
		limits: Limits;
		tools: Map<string, ReadyTool>;
		/** As they were given. */
		toolSet: RunOptions["tools"];
		output: ReadySchema | undefined;
		typeOutputs: Map<string, ReadySchema | undefined>;
	};

/** Checks the options and fills in the defaults. */
export function settle(given: GivenOptions): Settings {
	const options = withJournaled(given);
	const misplaced = Object.keys(limitsSchema.shape).find(
		(name) => name in Object(options) || name in Object(options?.settings),
	);
	if (misplaced) refuseOption(`${misplaced}: a limit goes inside limits`);
	const parsed = optionsSchema.safeParse(options);
	if (!parsed.success) refuseOption(describeIssues(parsed.error));
	const { history = [], messages = [], tools = {}, agentTypes = {}, toolsContext, reasoning } = options;
	if (history.length > 0 && messages.length > 0) refuseOption("messages: give either messages or history");
	const turns = history.map(({ role, text }) => ({ role, content: text }));
	const opening = readOpening({ ...options, messages: history.length > 0 ? turns : messages });
	const prompt = promptSchema.safeParse({ prompt: history.length > 0 ? options.prompt : opening.prompt });
	if (!prompt.success) refuseOption(describeIssues(prompt.error));
	checkTools(options);
	const { sharedPrefix, usdPerMinute, pack } = parsed.data;
	const limits = withoutUnset(parsed.data.limits);
	return {
		...options,
		...opening,
		...prompt.data,
		settings: reasoning ? { reasoning, ...options.settings } : options.settings,
		tools: new Map(
			Object.entries(tools).map(([name, tool]) => [name, prepareTool(name, tool, toolsContext?.[name], limits)]),
		),
		toolSet: tools,
		agentTypes: { general: {}, ...agentTypes },
		output: readOutput(options.output, "output"),
		typeOutputs: new Map(
			Object.entries(agentTypes).map(([type, { output }]) => [type, readOutput(output, `agentTypes.${type}.output`)]),
		),
		limits,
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
		history: undefined,
		runId: first.run_id,
		sessionId: first.session_id,
		// maxTurns decided where each task in the journal ended, so a replay needs it as it was.
		limits: { ...first.limits, ...withoutUnset(options.limits ?? {}), maxTurns: first.limits?.maxTurns },
	};
}

function checkTools({ tools = {}, agentTypes = {}, toolApproval }: GivenOptions): void {
	const names = Object.keys(tools);
	for (const name of names) {
		if (name === DELEGATE_TASK) refuseOption(`tools.${name}: the engine has a tool of that name, so choose another`);
		if (!/^[\w-]{1,64}$/.test(name)) refuseOption(`tools.${name}: a name is 1 to 64 letters, digits, "_" or "-"`);
	}
	const checkNames = (field: string, wanted: readonly string[]): void => {
		const missing = wanted.find((name) => !names.includes(name));
		if (missing === undefined) return;
		refuseOption(`${field}: there is no tool "${missing}". The tools are: ${names.join(", ") || "none"}`);
	};
	for (const [type, { tools: wanted = [] }] of Object.entries(agentTypes)) {
		checkNames(
			`agentTypes.${type}.tools`,
			wanted.filter((name) => name !== DELEGATE_TASK),
		);
	}
	// A misspelt name would let its tool run unasked.
	const rules = typeof toolApproval === "object" ? toolApproval : {};
	checkNames("toolApproval", Object.keys(rules));
	const unasked = names.find((name) => !tools[name]?.execute && (rules[name] ?? tools[name]?.needsApproval));
	if (unasked) refuseOption(`tools.${unasked}: the provider runs it, so nobody can be asked first`);
}
