import { createHmac } from "node:crypto";
import type { Arrival, Session, SessionAgent, ToolCall } from "@fanmeter/events";
import type { ExportHeader } from "@fanmeter/stream-parser/export";
import { describeCall } from "../../causes/describe-call.js";
import { COMMON_WORDS } from "./common-words.js";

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

interface HashedNames {
	ofProject: Pick<Session, "project" | "repository">;
	ofPath(path: string): string;
	ofProgram(program: string): string;
}

/** People keep one repository in different places, so it goes by its folder's name, and its files by their paths within it. */
function hashNames({ project, repository }: Session, key: string): HashedNames {
	const hash = (name: string): string => hashName(name, key);
	const folder = project?.replaceAll("\\", "/").replace(/\/$/, "");
	const shared = folder && hash((repository ?? folder).split(/[\\/]/).findLast(Boolean) ?? "");
	return {
		ofProject: { project: project && hash(project), repository: shared || undefined },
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
