import { groupBy, type Session } from "@fanmeter/events";
import type { SessionDigest } from "../digest/digest.js";
import { MAIN } from "../sources/facts.js";
import { assignRecords } from "./assign-records.js";
import { describeMembers } from "./describe-members.js";
import { traceLineage } from "./lineage.js";
import { linkMembers } from "./link-members.js";
import type { Linked, Part } from "./linked.js";
import { addStatements } from "./statements.js";

/** Gives the main checkout of a folder that is in a worktree. */
export type RepositoryFinder = (folder: string) => string | null;

/** Joins what any number of files say into one ledger, in which each request stands once. */
export function linkSessions(digests: SessionDigest[], findRepository: RepositoryFinder): Linked {
	const ordered = withoutAbridged(digests).sort(originalsFirst);
	const lineage = traceLineage(ordered);
	const trees = groupBy(ordered, ({ id }) => lineage.findRoot(id));
	const sessions = Array.from(trees, ([id, group]) => {
		const parts = group.map((digest) => ({ digest, own: digest.id === id ? MAIN : digest.id }));
		return linkMembers(describeSession(id, parts, findRepository), parts);
	});
	const records = assignRecords(sessions);
	describeMembers(sessions, records);
	for (const { session, members } of sessions) session.agents = members.map(({ agent }) => agent);
	addStatements(sessions, records);
	return { ledger: sessions.map(({ session }) => session), sessions, records };
}

/** Such a stream names its requests otherwise than the stored history does, so they would count twice. */
function withoutAbridged(digests: SessionDigest[]): SessionDigest[] {
	const stored = new Set(digests.filter(({ stream }) => !stream).map(({ id }) => id));
	return digests.filter(({ id, abridged }) => !(abridged && stored.has(id)));
}

/** A fork was opened later than its original, or else says that it is a fork, or else goes on longer. */
function originalsFirst(a: SessionDigest, b: SessionDigest): number {
	return findOpening(a) - findOpening(b) || Number(a.copied) - Number(b.copied) || countRequests(a) - countRequests(b);
}

function findOpening({ stream, opened }: SessionDigest): number {
	return (stream ? null : opened) ?? Number.MAX_SAFE_INTEGER;
}

function countRequests({ threads }: SessionDigest): number {
	return threads.reduce((sum, { records }) => sum + new Set(records.map(({ request_id }) => request_id)).size, 0);
}

function describeSession(id: string, parts: Part[], findRepository: RepositoryFinder): Session {
	const all = parts.map(({ digest }) => digest);
	const own = all.filter((digest) => digest.id === id);
	const project = (own.find(hasProject) ?? all.find(hasProject))?.project ?? null;
	const simulated = all.some((digest) => digest.simulated);
	const session: Session = { id, project, simulated, source: all[0]?.source, agents: [], statements: [] };
	const copiedUntil = own.find(({ copiedUntil }) => copiedUntil !== null)?.copiedUntil;
	if (copiedUntil) session.copied_until = copiedUntil;
	const quotas = all.flatMap((digest) => digest.quotas).sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
	if (quotas.length > 0) session.quotas = quotas;
	const repository = project && findRepository(project);
	if (repository) session.repository = repository;
	const title =
		(own.findLast(({ named }) => named) ?? own.findLast(({ title }) => title))?.title ||
		own.flatMap(({ threads }) => threads).find(({ key, caption }) => key === MAIN && caption)?.caption;
	if (title) session.title = title;
	return session;
}

function hasProject({ project }: SessionDigest): boolean {
	return project !== null;
}
