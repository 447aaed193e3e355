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
import type { Brief } from "./conversation.js";
import type { Handover, Job, Outcome } from "./job.js";
import { abandonChildren, catchUp, expectsNews } from "./news.js";
import { checkOutput, outputRequest } from "./output.js";
import type { Reply } from "./reply.js";

type Next = Outcome | undefined | Promise<Outcome | undefined>;

/** How far a job has come. */
interface Progress {
	job: Job;
	turns: number;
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
	let outcome: Outcome | undefined;
	try {
		if (job.preload || job.output || job.turn) await prepare(agent, job, handover);
		else addBrief(agent, job, handover);
		const progress = beginProgress(agent, job);
		while (!outcome) {
			progress.isLastTurn = ++progress.turns >= agent.maxTurns;
			if (expectsNews(agent) || needsCompaction(agent)) await makeReady(agent, progress);
			const turn = beginTurn(agent, progress);
			const next = follow(agent, agent.recordedReply ?? (await callModel(agent, turn)), progress, turn);
			outcome = next instanceof Promise ? await next : next;
		}
	} catch (error) {
		outcome = toFailure(error);
	}
	return agent.inbox.children.length === 0 ? outcome : endEarly(agent, outcome);
}

/** For a job whose brief, or first turn, has something to wait for. */
async function prepare(agent: Agent, job: Job, handover: Handover | undefined): Promise<void> {
	const preloaded = job.preload && handover && (await preload(agent, job, handover.site));
	addBrief(agent, job, handover, { preloaded, request: job.output && (await outputRequest(job.output)) });
	if (job.turn?.calls.length) await runAnswered(agent, job.turn.calls);
}

function addBrief(agent: Agent, job: Job, handover?: Handover, more?: Pick<Brief, "preloaded" | "request">): void {
	const { context, goal, turn } = job;
	const shared = handover?.context;
	agent.conversation.addBrief({ shared, context, preloaded: more?.preloaded, turn, request: more?.request, goal });
}

function beginProgress({ inbox }: Agent, job: Job): Progress {
	inbox.taskIndex = job.index;
	const hasUsedTool = Boolean(job.turn?.calls.length);
	return { job, turns: 0, isLastTurn: false, text: "", unread: "", wasCorrected: false, isIdle: false, hasUsedTool };
}

async function makeReady(agent: Agent, progress: Progress): Promise<void> {
	if (expectsNews(agent)) await catchUp(agent, progress);
	if (needsCompaction(agent)) await compact(agent);
}

function beginTurn(agent: Agent, { isLastTurn, turns }: Progress): Turn {
	agent.conversation.beginTurn();
	const early = !isLastTurn && EarlyStart.suits(agent) ? new EarlyStart(agent) : undefined;
	return { isLast: isLastTurn && turns > 1, early };
}

/** Does what a reply calls for. Gives an outcome if that ends the job. */
function follow(agent: Agent, reply: Reply | Halt, progress: Progress, turn: Turn): Next {
	if ("error" in reply) return recover(agent, reply, progress, turn);
	agent.replies++;
	agent.conversation.addReply(reply);
	progress.text = reply.text || progress.text;
	progress.unread = agent.inbox.unanswered = "";
	progress.isIdle = false;
	return reply.calls.length > 0 ? act(agent, reply, progress, turn.early) : weigh(agent, reply, progress);
}

/** A reply with no calls is not always meant as the answer. */
function weigh(agent: Agent, reply: Reply, progress: Progress): Next {
	if (progress.isLastTurn) return judge(agent, reply, progress);
	// The provider has paused in its own tools' work, and goes on when it is sent its reply.
	if (reply.stopReason === "paused") return undefined;
	progress.isIdle = !reply.wrapUp && expectsNews(agent);
	return progress.isIdle ? undefined : judge(agent, reply, progress);
}

async function recover(agent: Agent, halt: Halt, progress: Progress, turn: Turn): Promise<Outcome | undefined> {
	if (halt.code === "context_window" && (await compactAfterRefusal(agent))) {
		agent.conversation.beginTurn();
		return follow(agent, await callModel(agent, turn), progress, turn);
	}
	const unread = halt.status === "limit" ? (progress.unread + agent.inbox.unanswered).trim() : "";
	return { ...halt, text: progress.text, unread };
}

function toFailure(error: unknown): Outcome {
	return { status: "failed", text: "", error: describeError(error) };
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
function judge(agent: Agent, reply: Reply, progress: Progress): Next {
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
