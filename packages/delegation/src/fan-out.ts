import type { Agent } from "./agents/agent.js";
import type { TaskResult } from "./agents/inbox.js";
import type { Outcome } from "./agents/job.js";
import { checkOutput } from "./agents/output.js";
import { DELEGATE_TASK, FAN_OUT_CALL } from "./delegate/definition.js";
import { Delegation } from "./delegate/delegation.js";
import { findStrayType, type Request, readRequest } from "./delegate/input.js";
import { joinAnswers, listResults } from "./delegate/results.js";
import { launch } from "./run/conduct.js";
import { RunState } from "./run/run-state.js";
import { refuseOption } from "./setup/error.js";
import { type FanOutOptions, type FanOutResult, type FanOutTaskResult, splitOffList } from "./setup/fan-out-options.js";
import type { ToolSet } from "./setup/options.js";
import type { Run } from "./setup/result.js";
import type { ReadySchema } from "./setup/schema.js";
import { type Settings, settle } from "./setup/settings.js";

/** Gives each task of a list to a child, with no parent to pay for. Throws a `SetupError` as `runAgent` does. */
export function fanOut<Output = unknown, Tools extends ToolSet = ToolSet>(
	options: FanOutOptions<Output, Tools>,
): Run<FanOutResult<Output>>;
export function fanOut(options: object): Run<FanOutResult> {
	const { list, rest } = splitOffList(options as FanOutOptions);
	const run = new RunState(settle(rest));
	const called = run.past.toolCalls.get(FAN_OUT_CALL)?.called;
	if (!called && run.past.agents.size + run.tally.requests > 1) refuseOption("resumeFrom: runAgent wrote this journal");
	const input = called?.input ?? list;
	const request = readList(input, run.settings, called !== undefined);
	let results: TaskResult[] = [];
	return launch(run, {
		async work(root) {
			results = await delegateList(root, input, request);
			return judge(root, results);
		},
		report: async () => ({
			results: await Promise.all(results.map((result, at) => toTaskResult(result, request.tasks[at]?.output))),
		}),
	});
}

function readList(
	input: unknown,
	{ agentTypes, typeOutputs, tools, limits, output }: Settings,
	isResumed: boolean,
): Request {
	const { items, tasks } = input as Partial<Record<string, unknown[]>>;
	if ((items ?? tasks)?.length === 0) return { context: undefined, tasks: [], isDirect: false };
	const request = readRequest(input);
	if (typeof request === "string") return refuseOption(request.replace(/\.$/, ""));
	for (const task of request.tasks) {
		task.output = output ?? typeOutputs.get(task.agentType);
		// The list has no parent that could go on meanwhile.
		task.isBackground = false;
	}
	if (isResumed) return request;
	if (limits.maxDepth === 0) refuseOption("limits.maxDepth: the tasks' agents have depth 1, so 0 allows none");
	const strayType = findStrayType(request.tasks, agentTypes);
	if (strayType) refuseOption(strayType.replace("agent_type", "agentType").replace(/\.$/, ""));
	const stray = request.tasks.flatMap(({ preload = [] }) => preload).find(({ tool }) => !tools.has(tool));
	return stray ? refuseOption(`preload: there is no tool "${stray.tool}"`) : request;
}

async function delegateList(root: Agent, input: unknown, request: Request): Promise<TaskResult[]> {
	const { run, id } = root;
	const past = run.past.toolCalls.get(FAN_OUT_CALL);
	const [requestId, tool_call_id] = [`${run.id}:0`, FAN_OUT_CALL];
	if (!past) {
		run.claimCallId(FAN_OUT_CALL);
		run.emit(id, {
			type: "tool.called",
			request_id: requestId,
			tool_call_id,
			name: DELEGATE_TASK,
			input,
			kind: "spawn",
		});
	}
	const delegation = new Delegation(root, { requestId, callId: FAN_OUT_CALL });
	const results = (await delegation.run(request, { spawns: !past?.result })) as TaskResult[];
	if (past?.result) return results;
	const { notStarted: not_started } = delegation;
	const output = listResults(results, root.profile.limits);
	run.emit(id, {
		type: "tool.finished",
		tool_call_id,
		output,
		is_error: false,
		...(not_started > 0 && { not_started }),
	});
	return results;
}

function judge({ run }: Agent, results: TaskResult[]): Outcome {
	const text = joinAnswers(results.filter(({ status }) => status === "completed"));
	const unfinished = results.filter(({ status }) => status !== "completed");
	const worst = unfinished.find(({ status }) => status === "failed") ?? unfinished[0];
	if (!worst) return { status: "completed", text };
	const error = `${unfinished.length} of ${results.length} tasks did not complete.`;
	return { status: worst.status === "limit" ? "limit" : "failed", text, error, code: worst.code, ...run.stop.reason };
}

async function toTaskResult(result: TaskResult, output: ReadySchema | undefined): Promise<FanOutTaskResult> {
	const { task_index: taskIndex, status, summary, cost_usd: costUsd, code } = result;
	const checked = output && status !== "failed" ? await checkOutput(summary, output) : undefined;
	return {
		taskIndex,
		status: status === "unknown" ? "failed" : status,
		summary,
		...(checked && "value" in checked && { output: checked.value }),
		costUsd,
		...(code && { code }),
	};
}
