import { type Commit, git } from "../git.js";
import type { Context } from "../process/context.js";

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|__snapshots__|testdata)\//i;
const TEST_FILE = /(^|\/)(test_[^/]*|conftest\.py|tests?\.\w+|[^/]*([._-](test|spec)s?|[a-z]Tests?)\.[^/]+)$/;
const PROSE = /\.(md|mdx|rst|txt|adoc)$|(^|\/)(docs?|\.github|\.changeset)\//i;
const TRAILER = /^([A-Za-z]+(-[A-Za-z]+)*-(by|id):|\(cherry picked from|This reverts commit).*$/gim;
/** A larger change is rarely one that its message describes. */
const MOST_FILES = 30;
const MAX_PROMPT_CHARS = 20_000;

export interface Candidate extends Commit {
	name: string;
	subject: string;
	prompt: string;
	/** Paths that the commit added or changed, and those outside the tests that it deleted. */
	tests: string[];
	code: string[];
	deleted: string[];
}

const isTest = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path);

/** Of the latest `count` commits with one parent, those that changed both code and tests, newest first. */
export async function listCandidates(repository: string, count: number, context: Context): Promise<Candidate[]> {
	const hashes = await git(
		repository,
		["rev-list", "--min-parents=1", "--max-parents=1", `--max-count=${count}`, "HEAD", "--"],
		context,
	);
	const candidates: Candidate[] = [];
	for (const hash of hashes.split("\n").filter(Boolean)) {
		const listing = await git(
			repository,
			["diff-tree", "-r", "-z", "--no-commit-id", "--no-renames", "--name-status", hash],
			context,
		);
		const changes = [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, path = ""]) => ({
			path,
			gone: status === "D",
		}));
		const paths = (inTests: boolean, gone: boolean): string[] =>
			changes.filter((change) => isTest(change.path) === inTests && change.gone === gone).map(({ path }) => path);
		const [tests, code, deleted] = [paths(true, false), paths(false, false), paths(false, true)];
		if (tests.length === 0 || code.every((path) => PROSE.test(path)) || changes.length > MOST_FILES) continue;
		const prompt = toPrompt(
			await git(repository, ["log", "-1", "--no-show-signature", "--format=%B", hash, "--"], context),
		);
		const [subject = ""] = prompt.split("\n");
		if (prompt)
			candidates.push({ repository, hash, name: nameTask(subject, candidates), subject, prompt, tests, code, deleted });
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
