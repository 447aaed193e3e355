import { createHmac } from "node:crypto";
import { basename } from "node:path";
import type { Arrival, Session, SessionAgent, ToolCall } from "@fanmeter/events";
import type { ExportHeader } from "@fanmeter/stream-parser/export";
import { describeCall } from "../../causes/describe-call.js";
import { COMMON_WORDS } from "./common-words.js";
import { findRemotePlace } from "./remote.js";

export interface Privacy {
	/** The secret behind the hashes. Exports made with one key give equal names equal hashes. */
	key: string;
	detail: ExportHeader["detail"];
}

const HASH = /^h-[\da-f]{12}$/;
const HASHED_PATH = /^(h-[\da-f]{12}\/)?h-[\da-f]{12}$/;
const HASHED_COMMAND = /(^| )h-[\da-f]{12}$/;

export function hashName(name: string, key: string): string {
	return HASH.test(name) ? name : `h-${createHmac("sha256", key).update(name).digest("hex").slice(0, 12)}`;
}

/**
 * Hides what `detail` does not show, in a way that changes no figure. Hiding twice is the same as hiding once. Titles
 * and descriptions are no concern here, since an export has no place for them.
 */
export function hideSession(session: Session, privacy: Privacy): Session {
	const names = privacy.detail === "none" ? hashNames(session, privacy.key) : undefined;

	function hideCall(call: ToolCall): ToolCall {
		const paths = names && call.paths ? call.paths.map(names.ofPath) : call.paths;
		if (call.command === undefined) return { ...call, paths };
		const action = describeCall(call, session.project);
		const program = names && action.program ? names.ofProgram(action.program) : action.program;
		const files = names ? action.files.map(names.ofPath) : action.files;
		const isHashed = call.action !== undefined && HASHED_COMMAND.test(call.command);
		const hidden =
			`${program ?? ""} ${isHashed ? call.command.slice(-14) : hashName(call.command, privacy.key)}`.trim();
		const command = privacy.detail === "all" ? call.command : hidden;
		return { ...call, paths, command, action: { kind: action.kind, program, files } };
	}

	function hideArrival(arrival: Arrival): Arrival {
		if (!names || !arrival.parts) return arrival;
		const parts = arrival.parts.map((part) =>
			part.kind === "memory" ? { ...part, name: names.ofPath(part.name) } : part,
		);
		return { ...arrival, parts };
	}

	function hideAgent(agent: SessionAgent): SessionAgent {
		return { ...agent, calls: agent.calls.map(hideCall), arrivals: agent.arrivals.map(hideArrival) };
	}

	return { ...session, ...names?.ofProject, agents: session.agents.map(hideAgent) };
}

type Located = Pick<Session, "project" | "repository">;

interface HashedNames {
	ofProject: Located;
	ofPath(path: string): string;
	ofProgram(program: string): string;
}

/**
 * A project is hashed as its place and then its folder's name, by which a user can still ask for it. People keep one
 * repository in different folders, so its place is its remote. Without one, only its path tells it from a namesake.
 */
export function hashProject({ project, repository }: Located, key: string): Located {
	if (!project || HASHED_PATH.test(project)) return { project, repository };
	const hashAt = (folder: string, place = tidy(folder)): string =>
		`${hashName(place, key)}/${hashName(tidy(folder).split("/").at(-1) ?? "", key)}`;
	const root = repository ?? project;
	const remote = findRemotePlace(root);
	// Left unset, it keeps what an earlier export found while the checkout still existed.
	if (!remote) return { project: hashAt(project), repository: repository && hashAt(repository) };
	return { project: hashAt(project), repository: hashAt(root, `${remote} ${basename(root)}`) };
}

function tidy(folder: string): string {
	return folder.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
}

/** A project's files go by their paths within it. */
function hashNames(session: Session, key: string): HashedNames {
	const hash = (name: string): string => hashName(name, key);
	const { project } = session;
	const folder = project && tidy(project);
	const ofProject = hashProject(session, key);
	const shared = (ofProject.repository ?? ofProject.project)?.split("/")[0];
	return {
		ofProject,
		ofPath(given) {
			if (HASHED_PATH.test(given)) return given;
			const [whole = given] = describeCall({ kind: "read", paths: [given] }, project).files;
			const isInside = folder && whole.replaceAll("\\", "/").startsWith(`${folder}/`);
			return isInside ? `${shared}/${hash(whole.slice(folder.length + 1).replaceAll("\\", "/"))}` : hash(whole);
		},
		ofProgram: (program) =>
			program
				.split(" ")
				.map((word) => (COMMON_WORDS.has(word) ? word : hash(word)))
				.join(" "),
	};
}
