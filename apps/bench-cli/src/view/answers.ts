import { createHash } from "node:crypto";
import { adviseFiles, type HistoryOptions, meterFiles } from "@fanmeter/analysis/node";
import type { Input } from "@fanmeter/stream-parser/node";
import type { Api } from "@fanmeter/viewer/app";
import { outline } from "./outline.js";
import { findActive, markRunning } from "./running.js";
import { createSessionReader } from "./sessions.js";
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

/** A query chooses among the inputs' days, sessions and agents. It never names a file. */
export function createAnswers(inputs: Input[], options: HistoryOptions): Answers {
	const readSession = createSessionReader(inputs, options);
	const meter = shareCalls((period: Api["meter"]["query"]) =>
		meterFiles(inputs, { ...options, ...period, dearestAgents: 0 }),
	);
	const advise = shareCalls((period: Api["advice"]["query"]) => adviseFiles(inputs, { ...options, ...period }));
	const answers: Record<keyof Api, (query: URLSearchParams) => Promise<Answer>> = {
		meter: async (query) => toAnswer(await meter(readPeriod(query))),
		advice: async (query) => {
			const report = await advise(readPeriod(query));
			return toAnswer({ ...report, delegations: report.delegations.map((one) => ({ ...one, shape: null })) });
		},
		session: async (query) => {
			const id = query.get("session");
			const session = id ? await readSession(id) : null;
			if (!session)
				throw new Refusal(
					404,
					"No transcript of this session is in the history. Its client may have deleted it: a cost log keeps totals alone.",
				);
			const { answer, stamp } = session;
			const active = findActive(answer.trace, Date.now());
			const body = (): string => {
				const live = active.size > 0;
				const trace = live ? markRunning(answer.trace, active) : answer.trace;
				return JSON.stringify(outline({ ...answer, trace, live }, query.get("agent")));
			};
			return { etag: toEtag(`${stamp} ${active.size}`), body };
		},
	};
	return new Map(Object.entries(answers).map(([name, answer]) => [`api/${name}`, answer]));
}

function readPeriod(query: URLSearchParams): Api["meter"]["query"] {
	const [since, until] = ["since", "until"].map((name) => {
		const day = query.get(name) || undefined;
		if (day && !/^\d{4}-\d\d-\d\d$/.test(day)) throw new Refusal(400, `Give ${name} in the address as YYYY-MM-DD.`);
		return day;
	});
	return { since, until };
}

function toEtag(text: string): string {
	return `"${createHash("sha1").update(text).digest("hex")}"`;
}

function toAnswer(value: Api["meter" | "advice"]["answer"]): Answer {
	const json = JSON.stringify(value);
	return { etag: toEtag(json), body: () => json };
}
