import { createHash } from "node:crypto";
import { growBill } from "@fanmeter/analysis";
import { meterFiles } from "@fanmeter/analysis/node";
import type { RunTree } from "@fanmeter/events";
import type { Api } from "@fanmeter/viewer/app";
import { listApplyCommands } from "../advise/apply-commands.js";
import { readAdvice, retypeSelection, type Selection } from "../advise/read-advice.js";
import { openHistory } from "../history/inputs.js";
import type { SessionAnswers } from "./session-answer.js";
import { createSessionReader, createTextReader } from "./sessions.js";
import { shareCalls } from "./share-calls.js";

export class Refusal extends Error {
	override readonly name = "Refusal";
	constructor(
		readonly status: number,
		message: string,
	) {
		super(message);
	}
}

interface Answer {
	etag: string;
	/** Not called when the page already has it. */
	body(): string;
}

/** By their paths. */
export type Answers = Map<string, (query: URLSearchParams) => Promise<Answer>>;

/** A query chooses among the inputs' days, people, projects, sessions and agents. It never names a file. */
export async function createAnswers(paths: string[], flags: Selection): Promise<Answers> {
	const { inputs, options } = await openHistory(paths, flags);
	const [readSession, readText] = [createSessionReader(inputs, options), createTextReader()];
	const meter = shareCalls(async (selection: Selection) => {
		const { since, until } = selection;
		const history = await openHistory(paths, selection);
		return meterFiles(history.inputs, { ...history.options, since, until, dearestAgents: 0, causes: true });
	});
	const advise = shareCalls((selection: Selection) => readAdvice(paths, selection));

	async function findSession(query: URLSearchParams): Promise<SessionAnswers> {
		const id = query.get("session");
		const session = id ? await readSession(id) : null;
		if (session) return session;
		throw new Refusal(
			404,
			"No transcript of this session is in the history. Its client may have deleted it: a cost log keeps totals alone.",
		);
	}

	async function findText(query: URLSearchParams): Promise<{ tree: RunTree; agentId: string }> {
		const { run, agentId } = (await findSession(query)).findAgent(query.get("agent") ?? "");
		const tree = run && (await readText(run, agentId));
		if (!tree) throw new Refusal(404, "This session comes from an export, which holds no text.");
		return { tree, agentId };
	}

	const answers: Record<keyof Api, (query: URLSearchParams) => Promise<Answer>> = {
		meter: async (query) => {
			const { cause_rows = [], by_tool, by_command, by_file, ...rest } = await meter(readSelection(query, flags));
			return toAnswer({ meter: rest, bill: growBill(cause_rows) });
		},
		advice: async (query) => {
			const selection = readSelection(query, flags);
			const report = await advise(selection);
			const commands = listApplyCommands(report.advice, retypeSelection(paths, selection));
			return toAnswer({
				report: { ...report, delegations: report.delegations.map((one) => ({ ...one, shape: null })) },
				commands,
			});
		},
		session: async (query) => {
			const [session, now] = [await findSession(query), Date.now()];
			return { etag: toEtag(session.version(now)), body: () => JSON.stringify(session.whole(now)) };
		},
		progress: async (query) => {
			const [session, now] = [await findSession(query), Date.now()];
			return { etag: toEtag(session.version(now)), body: () => JSON.stringify(session.progress(now)) };
		},
		agent: async (query) => {
			const { tree, agentId } = await findText(query);
			const { goal, context, summary, text } = tree.agents.find(({ id }) => id === agentId) ?? refuse("agent");
			return toAnswer({ goal, context, summary, text });
		},
		call: async (query) => {
			const { tree } = await findText(query);
			const { input, output } = tree.tool_calls.find(({ id }) => id === query.get("call")) ?? refuse("call");
			return toAnswer({ input, output });
		},
	};
	return new Map(Object.entries(answers).map(([name, answer]) => [`api/${name}`, answer]));
}

function refuse(noun: string): never {
	throw new Refusal(404, `This session has no such ${noun}.`);
}

/** The page sets the period. It can choose among the command's people and projects, and never add to them. */
function readSelection(query: URLSearchParams, flags: Selection): Selection {
	const [since, until] = ["since", "until"].map((name) => {
		const day = query.get(name) || undefined;
		if (day && !/^\d{4}-\d\d-\d\d$/.test(day)) throw new Refusal(400, `Give ${name} in the address as YYYY-MM-DD.`);
		return day;
	});
	const narrow = (name: "user" | "project"): string[] | undefined => {
		const chosen = query.get(name);
		return chosen && (flags[name]?.includes(chosen) ?? true) ? [chosen] : flags[name];
	};
	return { ...flags, since, until, user: narrow("user"), project: narrow("project") };
}

function toEtag(text: string): string {
	return `"${createHash("sha1").update(text).digest("hex")}"`;
}

function toAnswer(value: Api[keyof Api]["answer"]): Answer {
	const json = JSON.stringify(value);
	return { etag: toEtag(json), body: () => json };
}
