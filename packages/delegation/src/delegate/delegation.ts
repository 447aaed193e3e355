import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@fanmeter/events";
import { Agent } from "../agents/agent.js";
import type { ListedTask, TaskResult } from "../agents/inbox.js";
import type { CallSite } from "../agents/job.js";
import { closeChildren } from "../resume/close.js";
import type { PastAgent } from "../resume/past.js";
import { type Deferred, deferred } from "../run/deferred.js";
import type { Halt } from "../run/stop.js";
import type { Profile } from "../setup/profile.js";
import { recallResults, runChild } from "./child.js";
import { DISCARDED } from "./discarded.js";
import { kindOf, type Request, type Task } from "./input.js";
import { choosePack } from "./pack.js";
import { SharedPrefix } from "./shared-prefix.js";

interface Child {
	agent: Agent;
	tasks: Task[];
}

interface EarlyChild {
	agent: Agent;
	task: Task;
	context: string | undefined;
	confirmed: Deferred;
	results: Promise<ListedTask[]> | ListedTask[];
}

/** The children of one call: those that started early, those that a journal holds, and the rest. */
export class Delegation {
	/** Tasks for which no agent was spawned. */
	notStarted = 0;
	readonly #parent: Agent;
	readonly #site: CallSite;
	readonly #prefixes = new Map<Profile, SharedPrefix>();
	#early: EarlyChild[] = [];
	#hasStoredContext = false;

	constructor(parent: Agent, site: CallSite) {
		this.#parent = parent;
		this.#site = site;
	}

	/** Starts a task of a call that is still being written. */
	startEarly(task: Task, context: string | undefined): void {
		const { agent } = this.#spawn([task], context, true);
		const confirmed = deferred();
		agent.confirmed = confirmed.promise;
		this.#early.push({
			agent,
			task,
			context,
			confirmed,
			results: this.#start({ agent, tasks: [task] }, context, Infinity),
		});
	}

	/** Stops the early children whose tasks the whole call does not give. Gives their ids, and their ends to wait for. */
	discardUnless(request: Request | undefined): { id: string; ended: Promise<unknown> }[] {
		const isGiven = ({ task, context }: EarlyChild): boolean =>
			context === request?.context && isDeepStrictEqual(task, request?.tasks[task.index]);
		const discarded = this.#early.filter((child) => !isGiven(child));
		this.#early = this.#early.filter(isGiven);
		this.#hasStoredContext = this.#early.length > 0;
		if (discarded.length > 0) this.#prefixes.clear();
		return discarded.map(({ agent, confirmed, results }) => {
			agent.stop.trigger(DISCARDED);
			confirmed.resolve();
			return { id: agent.id, ended: Promise.resolve(results) };
		});
	}

	/** Gives a result for every task, in order. That of a background task says that it is running. */
	async run({ tasks, context }: Request, { spawns } = { spawns: true }): Promise<ListedTask[]> {
		const left = new Set(tasks);
		const results: (ListedTask[] | Promise<ListedTask[]>)[] = [];
		const children: Child[] = [];
		for (const early of this.#early) {
			early.agent.confirmed = undefined;
			early.confirmed.resolve();
			left.delete(tasks[early.task.index] as Task);
			results.push(early.results);
		}
		for (const past of this.#recorded()) {
			const { task_indexes, task_index = 0 } = past.spawned;
			const own = (task_indexes ?? [task_index]).flatMap((index) => tasks[index] ?? []);
			for (const task of own) left.delete(task);
			const agent = this.#revive(past);
			if (agent) children.push({ agent, tasks: own });
			else results.push(this.#collect(past.spawned.agent_id, own, Promise.resolve(recallResults(past, own))));
		}
		for (const pack of this.#pack([...left], context, spawns)) {
			const halt = this.#findObstacle(pack[0] as Task, spawns);
			if (halt) results.push(pack.map((task) => this.#refuse(task, halt)));
			else children.push(this.#spawn(pack, context, false));
		}
		this.#startAll(children, context, results);
		return (await Promise.all(results)).flat().sort((a, b) => a.task_index - b.task_index);
	}

	#recorded(): PastAgent[] {
		const all = this.#parent.past?.children ?? [];
		const recorded = all.filter(
			({ spawned, isDiscarded }) => spawned.tool_call_id === this.#site.callId && !isDiscarded,
		);
		this.#hasStoredContext ||= recorded.length > 0;
		return recorded;
	}

	/** Gives nothing for a child that has finished, or that cannot go on because its type is gone. */
	#revive(past: PastAgent): Agent | undefined {
		const { run, profile } = this.#parent;
		const { agent_type, forked = false, preloaded = false } = past.spawned;
		const halt = findMissingType(this.#parent, agent_type);
		if (halt) closeChildren(run, [past], halt);
		if (past.finished) return undefined;
		const kind = { type: agent_type, isFork: forked, isPreloaded: preloaded };
		return new Agent(this.#parent, run.profiles.child(profile, kind), past);
	}

	/** Tasks of one kind, up to a size to a pack, in the order of each pack's first task. */
	#pack(tasks: Task[], context: string | undefined, spawns: boolean): Task[][] {
		const parent = this.#parent;
		const { pack } = parent.run.settings;
		if (pack === 1 || !spawns) return tasks.map((task) => [task]);
		const packs = [...groupBy(tasks, (task) => JSON.stringify([kindOf(task), task.isBackground])).values()].flatMap(
			(alike) => {
				const share = alike.length / tasks.length;
				const size =
					pack === "auto" ? choosePack(parent, { callId: this.#site.callId, tasks: alike, context, share }) : pack;
				return Array.from({ length: Math.ceil(alike.length / size) }, (_, at) =>
					alike.slice(at * size, (at + 1) * size),
				);
			},
		);
		return packs.sort(([a], [b]) => (a as Task).index - (b as Task).index);
	}

	#findObstacle({ agentType }: Task, spawns: boolean): Halt | undefined {
		const { run, id } = this.#parent;
		const { maxAgents } = run.settings.limits;
		if (spawns && run.tally.agents < maxAgents) return findMissingType(this.#parent, agentType);
		const error = `the run has reached its limit of ${maxAgents} agents (maxAgents).`;
		if (spawns) run.warn(id, "agents-reached", `Some tasks were not delegated: ${error}`, "maxAgents");
		return { status: "limit", error, code: "maxAgents" };
	}

	#refuse({ index }: Task, { status, error, code }: Halt): TaskResult {
		this.notStarted++;
		return { task_index: index, status, summary: `Not started: ${error}`, cost_usd: 0, code };
	}

	#spawn(tasks: Task[], context: string | undefined, isEarly: boolean): Child {
		const { run, profile } = this.#parent;
		const first = tasks[0] as Task;
		const agent = new Agent(this.#parent, run.profiles.child(profile, kindOf(first)), undefined);
		const assignment: Parameters<Agent["announce"]>[0] = {
			tool_call_id: this.#site.callId,
			goal: first.goal,
			task_index: first.index,
		};
		if (context && !this.#hasStoredContext) assignment.context = context;
		if (isEarly) assignment.early = true;
		if (first.isBackground) assignment.background = true;
		if (tasks.length > 1) {
			assignment.goal = tasks.map(({ goal }) => goal).join("\n");
			assignment.task_indexes = tasks.map(({ index }) => index);
		} else if (first.context) assignment.task_context = first.context;
		this.#hasStoredContext = true;
		agent.announce(assignment);
		return { agent, tasks };
	}

	/** Takes the children out of their list, so that each one's conversation is freed when it ends. */
	#startAll(children: Child[], context: string | undefined, results: unknown[]): void {
		const counts = new Map<Profile, number>();
		for (const { agent } of [...this.#early.splice(0), ...children]) {
			counts.set(agent.profile, (counts.get(agent.profile) ?? 0) + 1);
		}
		const countFollowers = (profile: Profile): number => (counts.get(profile) ?? 1) - 1;
		for (const [profile, prefix] of this.#prefixes) prefix.reconsider(this.#parent, countFollowers(profile));
		for (const child of children.splice(0))
			results.push(this.#start(child, context, countFollowers(child.agent.profile)));
	}

	#start({ agent, tasks }: Child, context: string | undefined, followers: number): EarlyChild["results"] {
		// A fork's prefix is its parent's, which is in the cache already.
		if (!agent.recordedReply && !agent.profile.isFork) {
			const prefix = this.#prefixes.get(agent.profile);
			if (prefix) prefix.follow(agent, followers);
			else this.#prefixes.set(agent.profile, new SharedPrefix(agent, context));
		}
		// A fork starts from where its parent is now, and a parent that does not wait will move on.
		if (agent.profile.isFork && tasks[0]?.isBackground)
			agent.conversation = this.#parent.conversation.fork(agent.profile);
		return this.#collect(agent.id, tasks, runChild(agent, tasks, { site: this.#site, context }));
	}

	/** A child's results go to this call, or else to its parent's inbox. */
	#collect(id: string, tasks: Task[], results: Promise<TaskResult[]>): EarlyChild["results"] {
		const parent = this.#parent;
		if (!tasks[0]?.isBackground) return results;
		parent.inbox.expect({ id, callId: this.#site.callId, taskCount: tasks.length }, results);
		return tasks.map(({ index }) => ({
			task_index: index,
			agent_id: id,
			status: "running",
			summary: "",
			cost_usd: null,
		}));
	}
}

function findMissingType({ run }: Agent, type: string): Halt | undefined {
	if (Object.hasOwn(run.settings.agentTypes, type)) return undefined;
	return { status: "failed", error: `The resumed run has no agent type "${type}".`, code: "options_changed" };
}
