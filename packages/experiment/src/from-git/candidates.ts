import { type Commit, git, listCommitChanges } from "../git.js";
import type { Context } from "../process/context.js";
import { isTest } from "../scoring/guard.js";

const PROSE = /\.(md|mdx|rst|txt|adoc)$|(^|\/)(docs?|\.github|\.changeset)\//i;
const TRAILER = /^([A-Za-z]+(-[A-Za-z]+)*-(by|id):|\(cherry picked from|This reverts commit).*$/gim;
/** A larger change is rarely one that its message describes. */
const MOST_FILES = 30;
const MAX_PROMPT_CHARS = 20_000;

export interface Candidate extends Commit {
	name: string;
	subject: string;
	prompt: string;
	/** Those that the commit added or changed. */
	tests: string[];
}

/** Of the latest `count` commits with one parent, those that changed both code and tests, newest first. */
export async function listCandidates(repository: string, count: number, context: Context): Promise<Candidate[]> {
	const hashes = await git(
		repository,
		["rev-list", "--min-parents=1", "--max-parents=1", `--max-count=${count}`, "HEAD", "--"],
		context,
	);
	const candidates: Candidate[] = [];
	for (const hash of hashes.split("\n").filter(Boolean)) {
		const changes = await listCommitChanges({ repository, hash }, context);
		const written = changes.flatMap(({ path, gone }) => (gone ? [] : path));
		const [tests, code] = [written.filter(isTest), written.filter((path) => !isTest(path))];
		if (tests.length === 0 || code.every((path) => PROSE.test(path)) || changes.length > MOST_FILES) continue;
		const prompt = toPrompt(
			await git(repository, ["log", "-1", "--no-show-signature", "--format=%B", hash, "--"], context),
		);
		const [subject = ""] = prompt.split("\n");
		if (prompt) candidates.push({ repository, hash, name: nameTask(subject, candidates), subject, prompt, tests });
	}
	return candidates;
}

/** Without trailers and the number of the pull request, which would lead an agent to the answer. */
function toPrompt(message: string): string {
	return message
		.replace(TRAILER, "")
		.replace(/ \(#\d+\)$/m, "")
		.trim()
		.slice(0, MAX_PROMPT_CHARS);
}

/** The agent sees its task's name, so the hash is no part of it. */
function nameTask(subject: string, earlier: Candidate[]): string {
	const words = subject.toLowerCase().match(/[a-z0-9]+/g) ?? ["task"];
	const name = words.join("-").slice(0, 34).replace(/-$/, "");
	return earlier.some((other) => other.name === name) ? `${name}-${earlier.length + 1}` : name;
}
