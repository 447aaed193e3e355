import { checkOutput } from "./agents/output.js";
import { FAN_OUT_CALL } from "./delegate/definition.js";
import { launch } from "./run/conduct.js";
import { RunState } from "./run/run-state.js";
import { refuseOption } from "./setup/error.js";
import type { RunOptions, ToolSet } from "./setup/options.js";
import type { Run, RunResult } from "./setup/result.js";
import type { GivenMessage } from "./setup/sdk-types.js";
import { type GivenOptions, settle } from "./setup/settings.js";

/** The prompt may be left out when the messages end with one, or with answers to approvals. */
type FromMessages<Output, Tools extends ToolSet> = Omit<RunOptions<Output, Tools>, "prompt"> & {
	prompt?: string;
	messages: readonly GivenMessage[];
};

/** Starts an agent that may delegate. Throws a `SetupError` for options that cannot work, and never after that. */
export function runAgent<Output = unknown, Tools extends ToolSet = ToolSet>(
	options: FromMessages<Output, Tools>,
): Run<RunResult<Output>>;
export function runAgent<Output = unknown, Tools extends ToolSet = ToolSet>(
	options: RunOptions<Output, Tools>,
): Run<RunResult<Output>>;
export function runAgent(options: object): Run {
	const run = new RunState(settle(options as GivenOptions));
	if (run.past.toolCalls.has(FAN_OUT_CALL)) refuseOption("resumeFrom: fanOut wrote this journal");
	const { prompt: goal, earlier, turn, output } = run.settings;
	return launch(run, {
		work(root) {
			root.conversation.addEarlier(earlier);
			return root.work({ goal, turn, output });
		},
		async report({ conversation }, { text, isAnswer }) {
			const messages = conversation.messages;
			const checked = output && isAnswer ? await checkOutput(text, output) : undefined;
			return checked && "value" in checked ? { messages, output: checked.value } : { messages };
		},
	});
}
