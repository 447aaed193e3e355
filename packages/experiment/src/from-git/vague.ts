/** These name a version or another commit, and no behaviour. */
const CHORES = [
	/^\w+\((deps|deps-dev|release)\)!?:|^Revert "/i,
	/^(\w+:\s*)?(bump|release|pin|up(date|grade))\b.*\s(deps|dependenc\w+|v\d\S*|\d+\.\d\S*)$/i,
];

/** Words that name no behaviour. */
const FILLER = new Set(
	`a an the some more few all and or of for in to on from up it this that again now also minor small various misc other
	fix fixes fixed fixup bug bugs bugfix hotfix issue issues error errors typo typos oops wip work progress temp tmp
	update updates updated upgrade change changes changed improve improvement improvements tweak tweaks refactor refactoring
	clean cleanup tidy lint linting format formatting style address review comments feedback pr nits stuff things code
	test tests testing failing broken pass ci build deps dependency dependencies package packages version v bump release initial commit`.split(
		/\s+/,
	),
);

/** Whether a commit's message leaves an agent nothing to act on, as "Upgrade deps" and "Fix tests" do. */
export function isVague(message: string): boolean {
	const [subject = ""] = message.split("\n");
	if (CHORES.some((chore) => chore.test(subject))) return true;
	const [first = "", ...rest] =
		message
			.toLowerCase()
			.replace(/^\w+!?:/, "")
			.match(/\p{L}+/gu) ?? [];
	// "Add tests" says nothing, but "Fix add" names a function.
	return [...(/^(add|make)$/.test(first) ? [] : [first]), ...rest].every((word) => word === "" || FILLER.has(word));
}
