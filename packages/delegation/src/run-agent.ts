import type { ModelMessage } from "@ai-sdk/provider-utils";
import { checkOutput } from "./agents/output.js";
import { FAN_OUT_CALL } from "./delegate/definition.js";
import { launch } from "./run/conduct.js";
import { RunState } from "./run/run-state.js";
import { refuseOption } from "./setup/error.js";
import type { RunOptions } from "./setup/options.js";
import type { Run, RunResult } from "./setup/result.js";
import { settle } from "./setup/settings.js";

/** The prompt may be left out when the messages end with one. */
type FromMessages<Output> = Omit<RunOptions<Output>, "prompt"> & { prompt?: string; messages: readonly ModelMessage[] };

/** Starts an agent that may delegate. Throws a `SetupError` for options that cannot work, and never after that. */
export function runAgent<Output = unknown>(options: FromMessages<Output>): Run<RunResult<Output>>;
export function runAgent<Output = unknown>(options: RunOptions<Output>): Run<RunResult<Output>>;
export function runAgent(options: RunOptions | FromMessages<unknown>): Run {
	const run = new RunState(settle(options));
	if (run.past.toolCalls.has(FAN_OUT_CALL)) refuseOption("resumeFrom: fanOut wrote this journal");
	const { prompt: goal, earlier, output } = run.settings;
	return launch(run, {
		work(root) {
			root.conversation.addEarlier(earlier);
			return root.work({ goal, output });
		},
		async report({ conversation }, { text, isAnswer }) {
			const messages = conversation.messages;
			const checked = output && isAnswer ? await checkOutput(text, output) : undefined;
			return checked && "value" in checked ? { messages, output: checked.value } : { messages };
		},
	});
}
