import type { AdviceReport, BillPart, Trace, TraceAgent, TraceCall } from "@fanmeter/analysis";
import type { Bucket, Meter } from "@fanmeter/metering";
import { keepPreviousData, type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Place } from "../parts/links.js";

/** It holds no text but captions, paths and commands. */
export interface SessionAnswer {
	/** Rises each time that the session's files are read. */
	reading: number;
	trace: Trace;
	bill: BillPart;
}

/** A session's agents and bill, with only its latest steps. A large one's whole trace takes too long to follow it by. */
export interface ProgressAnswer {
	reading: number;
	trace: Trace;
	/** As the list of sessions counts it: some of it may belong to no one subagent. */
	subagentSpend: Bucket;
}

export interface HistoryAnswer {
	meter: Meter;
	bill: BillPart;
}

export type Selection = Pick<Place, "since" | "until" | "user" | "project">;
type AgentQuery = { session: string; agent: string };

/** What the page asks its server for, each at `api/NAME`. An answer has an ETag, and a refusal is plain text. */
export interface Api {
	meter: { query: Selection; answer: HistoryAnswer };
	advice: { query: Selection; answer: { report: AdviceReport; commands: (string | null)[] } };
	session: { query: { session: string }; answer: SessionAnswer };
	progress: { query: { session: string }; answer: ProgressAnswer };
	agent: { query: AgentQuery; answer: Pick<TraceAgent, "goal" | "context" | "summary" | "text"> };
	call: { query: AgentQuery & { call: string }; answer: Pick<TraceCall, "input" | "output"> };
}

const PAUSES_MS = { meter: 1000, advice: 20_000, session: 100, progress: 250, agent: 1000, call: 3000 };
/** A history that is slow to read is asked for less often, so that an open tab leaves the machine to its owner. */
const PAUSE_PER_READ = { meter: 4, advice: 20, session: 2, progress: 0, agent: 4, call: 20 };
/** A very large answer holds up both the server and the page. For a session of 30,000 requests this is about 8 s. */
const PAUSE_PER_BYTE_MS = 0.00025;
/** A session that is not there is looked for in the whole history each time. */
const PAUSE_AFTER_ERROR_MS = 5000;

interface Fetched<Answer> {
	answer: Answer;
	etag: string;
	ms: number;
	bytes: number;
}

/**
 * Asks again and again while the tab is in view, unless `isFinal` says that the answer it has will do.
 * An answer that has not changed is neither sent nor drawn again.
 */
export function useApi<Name extends keyof Api>(
	name: Name,
	query: Api[Name]["query"],
	isFinal?: (answer: Api[Name]["answer"]) => boolean,
): UseQueryResult<Api[Name]["answer"]> {
	type Answer = Api[Name]["answer"];
	const client = useQueryClient();
	const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
	const url = `api/${name}?${new URLSearchParams(given)}`;
	return useQuery({
		queryKey: [url],
		queryFn: ({ signal }) => fetchAnswer<Answer>(url, client.getQueryData([url]), signal),
		select: ({ answer }: Fetched<Answer>) => answer,
		refetchInterval: ({ state: { data, error } }) =>
			!(data && isFinal?.(data.answer)) &&
			Math.max(
				PAUSES_MS[name],
				PAUSE_PER_READ[name] * (data?.ms ?? 0),
				name === "session" ? PAUSE_PER_BYTE_MS * (data?.bytes ?? 0) : 0,
				error ? PAUSE_AFTER_ERROR_MS : 0,
			),
		placeholderData: name === "meter" || name === "advice" ? keepPreviousData : undefined,
		structuralSharing: false,
		retry: false,
		// Loopback works with no network.
		networkMode: "always",
	});
}

async function fetchAnswer<Answer>(
	url: string,
	last: Fetched<Answer> | undefined,
	signal: AbortSignal,
): Promise<Fetched<Answer>> {
	const start = performance.now();
	const response = await fetch(url, { signal, headers: last && { "If-None-Match": last.etag } }).catch(() => {
		throw new Error("fanmeter view is not running. Start it again, and open its new link.");
	});
	const ms = performance.now() - start;
	if (response.status === 304 && last) return { ...last, ms, bytes: 0 };
	if (!response.ok) throw new Error(await response.text());
	const text = await response.text();
	// The first read may have built the index, which says nothing of the next.
	return {
		answer: JSON.parse(text),
		bytes: text.length,
		etag: response.headers.get("ETag") ?? "",
		ms: last ? performance.now() - start : 0,
	};
}
