import { InputError } from "../limits.js";

export interface Choice {
	/** Only these people's sessions. An export says whose its sessions are. */
	users?: readonly string[];
	/** Only these projects' sessions, each by its folder or that folder's name. A repository includes its worktrees. */
	projects?: readonly string[];
}

interface Located {
	project: string | null;
	repository?: string | null;
}

export type Candidate = Located & { id: string; user?: string | null };

const MAX_NAMED = 10;

/** Those of the sessions that the choice takes in. A session may have several candidates, one from each input. */
export function chooseSessions(ids: Set<string>, candidates: Candidate[], { users, projects }: Choice): Set<string> {
	const stranger = users?.find((name) => !candidates.some(({ user }) => user === name));
	if (stranger !== undefined) {
		const known = nameSome(candidates.flatMap(({ user }) => user ?? []));
		const remedy = known
			? `The users are ${known}.`
			: "Only an export that was made with --user says whose a session is.";
		throw new InputError("no_session", `No session is ${stranger}'s. ${remedy}`);
	}
	const ofProjects = new Set(candidates.filter((one) => isOfProjects(one, projects)).map(({ id }) => id));
	if (ofProjects.size === 0 && candidates.length > 0) {
		const known = nameSome(candidates.flatMap(({ project, repository }) => nameFolder(repository ?? project) ?? []));
		throw new InputError(
			"no_session",
			`No session is of the project ${projects?.[0]}. The projects are ${known || "not named"}.`,
		);
	}
	const ofUsers = new Set(candidates.filter(({ user }) => users?.includes(user ?? "") ?? true).map(({ id }) => id));
	return new Set([...ids].filter((id) => ofProjects.has(id) && ofUsers.has(id)));
}

export function isOfProjects({ project, repository }: Located, projects: Choice["projects"]): boolean {
	const names = [project, repository, nameFolder(project), nameFolder(repository)];
	return projects?.some((name) => names.includes(name)) ?? true;
}

function nameFolder(path: string | null | undefined): string | undefined {
	return path?.split(/[\\/]/).findLast(Boolean);
}

function nameSome(names: string[]): string {
	const distinct = [...new Set(names)].sort();
	const more = distinct.length - MAX_NAMED;
	return distinct.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
