import { callModel, type Turn } from "../calls/call-model.js";
import { describeWrapUp } from "../calls/limit-reached.js";
import { DELEGATE_TASK } from "../delegate/definition.js";
import { EarlyStart } from "../delegate/early-start.js";
import type { Halt } from "../run/stop.js";
import { describeError } from "../setup/error.js";
import { preload } from "../tools/preload.js";
import { runAnswered, runTools } from "../tools/run-tools.js";
import type { ToolResult } from "../tools/tool.js";
import type { Agent } from "./agent.js";
import { compact, compactAfterRefusal, needsCompaction } from "./compaction.js";
import type { Handover, Job, Outcome } from "./job.js";
import { abandonChildren, catchUp, expectsNews } from "./news.js";
import { checkOutput, outputRequest } from "./output.js";
import type { Reply } from "./reply.js";

/** How far a job has come. */
interface Progress {
	job: Job;
	isLastTurn: boolean;
	/** The last thing that the agent said. */
	text: string;
	unread: string;
	wasCorrected: boolean;
	/** Its last reply made no call, and came before its children's results or a message. */
	isIdle: boolean;
	hasUsedTool: boolean;
}

/** Takes an agent through one job, which none of its children outlasts. */
export async function work(agent: Agent, job: Job, handover?: Handover): Promise<Outcome> {
	let outcome: Outcome;
	try {
		const { context, goal, turn } = job;
		const preloaded = job.preload && handover && (await preload(agent, job, handover.site));
		const request = job.output && (await outputRequest(job.output));
		agent.conversation.addBrief({ shared: handover?.context, context, preloaded, turn, request, goal });
		if (turn?.calls.length) await runAnswered(agent, turn.calls);
		outcome = await converse(agent, job);
	} catch (error) {
		outcome = { status: "failed", text: "", error: describeError(error) };
	}
	return agent.inbox.children.length === 0 ? outcome : endEarly(agent, outcome);
}

async function converse(agent: Agent, job: Job): Promise<Outcome> {
	const { inbox } = agent;
	const progress: Progress = {
		job,
		isLastTurn: false,
		text: "",
		unread: "",
		wasCorrected: false,
		isIdle: false,
		hasUsedTool: Boolean(job.turn?.calls.length),
	};
	inbox.taskIndex = job.index;
	for (let count = 1; ; count++) {
		progress.isLastTurn = count >= agent.maxTurns;
		if (expectsNews(agent)) await catchUp(agent, progress);
		const early = !progress.isLastTurn && EarlyStart.suits(agent) ? new EarlyStart(agent) : undefined;
		const turn = { isLast: progress.isLastTurn && count > 1, early };
		if (needsCompaction(agent)) await compact(agent);
		agent.conversation.beginTurn();
		let reply = agent.recordedReply ?? (await callModel(agent, turn));
		if ("error" in reply) reply = await retryCompacted(agent, turn, reply);
		if ("error" in reply) {
			const unread = reply.status === "limit" ? (progress.unread + inbox.unanswered).trim() : "";
			return { ...reply, text: progress.text, unread };
		}
		agent.replies++;
		agent.conversation.addReply(reply);
		progress.text = reply.text || progress.text;
		progress.unread = inbox.unanswered = "";
		// The provider has paused in its own tools' work, and goes on when it is sent its reply.
		progress.isIdle = false;
		if (reply.stopReason === "paused" && reply.calls.length === 0 && !progress.isLastTurn) continue;
		progress.isIdle = reply.calls.length === 0 && !progress.isLastTurn && !reply.wrapUp && expectsNews(agent);
		if (progress.isIdle) continue;
		const outcome = reply.calls.length > 0 ? await act(agent, reply, progress, early) : judge(agent, reply, progress);
		const settled = outcome instanceof Promise ? await outcome : outcome;
		if (settled) return settled;
	}
}

/** Only a limit makes an agent answer before its children have ended, so that answer must not pass for a whole one. */
async function endEarly(agent: Agent, outcome: Outcome): Promise<Outcome> {
	const results = await abandonChildren(agent);
	const costSoFar = outcome.costSoFar === undefined ? undefined : agent.costUsd;
	if (outcome.status === "limit")
		return { ...outcome, costSoFar, unread: `${outcome.unread ?? ""}\n${results}`.trim() };
	if (outcome.status !== "completed") return { ...outcome, costSoFar };
	return { ...outcome, costSoFar, status: "limit", error: describeWrapUp(outcome.code ?? "maxUsd") };
}

async function retryCompacted(agent: Agent, turn: Turn, halt: Halt): Promise<Reply | Halt> {
	if (halt.code !== "context_window" || !(await compactAfterRefusal(agent))) return halt;
	agent.conversation.beginTurn();
	const reply = await callModel(agent, turn);
	return "error" in reply ? retryCompacted(agent, turn, reply) : reply;
}

/** Runs a reply's calls. Gives an outcome if they end the job. */
async function act(agent: Agent, reply: Reply, progress: Progress, early?: EarlyStart): Promise<Outcome | undefined> {
	const error = `The agent reached its limit of ${agent.maxTurns} turns (maxTurns).`;
	const { isLastTurn, text, job } = progress;
	const results = await runTools(agent, reply, { refusal: isLastTurn ? `Not run. ${error}` : undefined, early });
	agent.conversation.addResults(reply.calls, results);
	if (isLastTurn) return { status: "limit", text, error, code: "maxTurns", costSoFar: reply.costSoFar };
	progress.unread = listDelegated(reply, results);
	progress.hasUsedTool ||= results.some(({ isError }) => !isError);
	if (!results.every(({ answer }) => answer !== undefined) || expectsNews(agent)) return undefined;
	const joined = results.map(({ answer }) => answer).join("\n\n");
	const checked = job.output ? await checkOutput(joined, job.output) : { json: joined };
	if (!("json" in checked)) return undefined;
	agent.conversation.addText("assistant", checked.json);
	const costSoFar = Math.max(...results.map((result) => result.costSoFar ?? agent.costUsd));
	return { status: "completed", text: checked.json, isAnswer: true, costSoFar };
}

function listDelegated({ calls }: Reply, results: ToolResult[]): string {
	return results
		.filter(({ isError }, index) => !isError && calls[index]?.name === DELEGATE_TASK)
		.map(({ output }) => output)
		.join("\n");
}

/** Decides whether a reply with no calls is an answer. Gives nothing if the agent is to correct it. */
function judge(agent: Agent, reply: Reply, progress: Progress): Outcome | Promise<Outcome | undefined> {
	const { text, job } = progress;
	const { costSoFar } = reply;
	const halt = findFault(reply);
	// The root's work may be all in what its tools did. A child's parent has nothing to go by but its answer.
	const isDoneInSilence = halt?.code === "empty_answer" && !agent.parent && progress.hasUsedTool && !job.output;
	if (isDoneInSilence) return accept(agent, reply, text);
	if (halt) return { ...halt, text, costSoFar };
	if (!job.output) return accept(agent, reply, reply.text);
	return checkOutput(reply.text, job.output).then((checked) => {
		if ("json" in checked) return accept(agent, reply, checked.json);
		const error = `The answer does not match output_schema: ${checked.problem}`;
		if (progress.wasCorrected || progress.isLastTurn)
			return { status: "failed", text, error, code: "invalid_output", costSoFar };
		progress.wasCorrected = true;
		agent.conversation.addText("user", `${error}\nAnswer again, with only the JSON.`);
		return undefined;
	});
}

function findFault({ stopReason, cutBy, text }: Reply): Halt | undefined {
	if (stopReason === "length") {
		return {
			status: "limit",
			error: "The answer was cut at its limit of output tokens.",
			code: cutBy?.code ?? "maxOutputTokens",
		};
	}
	if (stopReason === "paused") {
		return { status: "limit", error: "The provider's tools were still at work on the last turn.", code: "maxTurns" };
	}
	if (stopReason === "content-filter") {
		return { status: "failed", error: "The model or its provider refused to answer.", code: "refused" };
	}
	return text.trim() ? undefined : { status: "failed", error: "The model's answer was empty.", code: "empty_answer" };
}

/** A parent sees only a status, so a child's forced answer is `limit`. The root's caller has the code and the warning. */
function accept({ parent }: Agent, { wrapUp, costSoFar }: Reply, text: string): Outcome {
	const outcome: Outcome = { status: "completed", text, isAnswer: true, costSoFar };
	if (!wrapUp) return outcome;
	const { code } = wrapUp;
	return parent ? { ...outcome, status: "limit", error: describeWrapUp(code), code } : { ...outcome, code };
}
