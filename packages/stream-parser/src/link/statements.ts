import { addUsage, type RequestRecord } from "@fanmeter/events";
import type { Claim } from "../digest/digest.js";
import { MAIN } from "../sources/facts.js";
import { sumPrompts } from "../sources/totals.js";
import { includeOriginals, type LinkedStatement as Statement, sumRecords } from "./forked-streams.js";
import { findRequestId, type LinkedSession, nameInTree, type Part } from "./linked.js";
import { nameStandIn } from "./requests.js";

interface Context {
	linked: LinkedSession;
	records: Map<string, RequestRecord>;
	/** The subagents' requests that go with each request of a main thread. */
	followers: Map<RequestRecord, RequestRecord[]>;
}

type Claimed<Scope extends Claim["scope"]> = { claim: Claim & { scope: Scope }; part: Part };

/** Works out which requests each stated total includes: those that its file shows, and their subagents' in other files. */
export function addStatements(sessions: LinkedSession[], records: Context["records"]): void {
	if (!sessions.some(({ parts }) => parts.some(({ digest }) => digest.claims.length > 0))) return;
	const followers: Context["followers"] = new Map();
	for (const linked of sessions) addFollowers(linked, followers);
	const runs = sessions.map((linked) => stateRuns(listClaims(linked, "run"), { linked, records, followers }));
	includeOriginals(runs);
	for (const [index, linked] of sessions.entries()) {
		const [{ session }, context] = [linked, { linked, records, followers }];
		const checkpoints = listClaims(linked, "checkpoint").map((claimed) => stateCheckpoint(claimed, context));
		session.statements = [...checkpoints, ...(runs[index] ?? [])].map(({ mayBeFork, ...statement }) => {
			const inherited = statement.covers.filter(({ session_id }) => session_id !== session.id);
			const covers = statement.covers.map(({ request_id }) => request_id);
			return { ...statement, covers, ...(inherited.length > 0 && { inherited }) };
		});
	}
}

function listClaims<Scope extends Claim["scope"]>({ parts }: LinkedSession, scope: Scope): Claimed<Scope>[] {
	const claims = parts.flatMap((part) => part.digest.claims.map((claim) => ({ claim, part })));
	return claims.filter((claimed): claimed is Claimed<Scope> => claimed.claim.scope === scope);
}

/** The requests of one of a part's threads, up to a claim if one is given. */
function listShown({ linked, records }: Context, part: Part, key: string, claim?: Claim): RequestRecord[] {
	const index = part.digest.threads.findIndex((thread) => thread.key === key);
	const shown = part.digest.threads[index]?.records.slice(0, claim && (claim.records[index] ?? 0)) ?? [];
	const ids = shown.map(({ request_id }) => request_id);
	const member = linked.byName.get(nameInTree(part, key));
	return [...new Set(ids)].flatMap((id) => records.get(findRequestId(member, id)) ?? []);
}

function withFollowers({ followers }: Context, mains: RequestRecord[]): RequestRecord[] {
	return mains.flatMap((main) => [...(followers.get(main) ?? []), main]);
}

function stateCheckpoint({ claim, part }: Claimed<"checkpoint">, context: Context): Statement {
	const mains = listShown(context, part, MAIN, claim).filter(({ time }) => (time ?? Infinity) >= (claim.since ?? 0));
	return { kind: "checkpoint", covers: withFollowers(context, mains), totals: claim.totals, main: null };
}

function stateRuns(all: Claimed<"run">[], context: Context): Statement[] {
	const { members } = context.linked;
	const ascending = all.toSorted((a, b) => sumPrompts(a.claim.totals) - sumPrompts(b.claim.totals));
	const largest = new Map(ascending.map(({ claim }) => [claim.id, claim]));
	const claims = ascending.filter(({ claim }) => claim.id === null || largest.get(claim.id) === claim);
	const shownByClaim = claims.map((claimed) => listStreamed(claimed, context));
	const streamed = new Set(shownByClaim.flat());

	const statements: Statement[] = [];
	for (const [index, { claim }] of claims.entries()) {
		const shown = shownByClaim[index] ?? [];
		// A stream may show its result alone.
		const others = shown.length > 0 ? withFollowers(context, shown) : members.flatMap(({ agent }) => agent.records);
		const covers = [...others.filter((record) => !streamed.has(record)), ...shown];
		const statement: Statement = { kind: "run", covers, totals: claim.totals, main: claim.main };
		const whole = claim.resumable ? includeEarlier(statement, statements.at(-1), context) : statement;
		statements.push({ ...whole, mayBeFork: claim.resumable === true && index === 0 && whole === statement });
	}
	return statements;
}

function listStreamed({ claim, part }: Claimed<"run">, context: Context): RequestRecord[] {
	const { threads, results } = part.digest;
	const standIns = results
		.slice(0, claim.results)
		.flatMap(({ callId }) => context.records.get(nameStandIn(callId)) ?? []);
	const keys = [...threads.map(({ key }) => key).filter((key) => key !== MAIN), MAIN];
	return [...new Set([...standIns, ...keys.flatMap((key) => listShown(context, part, key, claim))])];
}

/**
 * A resumed process may state the session's earlier bill along with its own. It does if its total has room for that
 * bill, which the last smaller total tells, and the stored requests before its first.
 */
function includeEarlier(statement: Statement, previous: Statement | undefined, context: Context): Statement {
	const own = new Set(statement.covers);
	const room = sumPrompts(statement.totals) - sumRecords(statement.covers);
	const fits = previous && sumPrompts(previous.totals) <= room && !previous.covers.some((record) => own.has(record));
	const stated = new Set(fits ? previous.covers : []);
	const stored = context.linked.parts.flatMap((part) => {
		const mains = part.digest.stream ? [] : listShown(context, part, MAIN);
		const first = mains.findIndex((record) => own.has(record));
		return withFollowers(context, mains.slice(0, Math.max(0, first)));
	});
	const unstated = [...new Set(stored)].filter((record) => !own.has(record) && !stated.has(record));
	if (unstated.length > 0 && sumRecords([...stated, ...unstated]) <= room) {
		return { ...statement, covers: [...unstated, ...stated, ...own], main: null };
	}
	if (!fits) return statement;
	const main = previous.main && statement.main && addUsage(previous.main, statement.main);
	// With no request in sight there is nothing to cover, so the earlier total is given up for this one.
	if (stated.size === 0) Object.assign(previous, { totals: [], main: null });
	return { ...statement, covers: [...stated, ...own], main };
}

/**
 * A session may span several processes, each with its own totals. A subagent's request belongs to the process of the
 * main-thread request before it, or of the nearest one if nothing spawned it, as with a warm-up.
 */
function addFollowers({ members: [root, ...others] }: LinkedSession, followers: Context["followers"]): void {
	const mains = root?.agent.records ?? [];
	const findTime = (index: number): number => mains[index]?.time ?? Infinity;
	for (const { agent, callId } of others) {
		let index = 0;
		for (const record of agent.records) {
			const time = record.time ?? 0;
			while (findTime(index + 1) <= time) index++;
			const nextIsNearer = callId === null && findTime(index + 1) - time < time - findTime(index);
			const main = mains[nextIsNearer ? index + 1 : index];
			if (!main) continue;
			const group = followers.get(main);
			if (group) group.push(record);
			else followers.set(main, [record]);
		}
	}
}
