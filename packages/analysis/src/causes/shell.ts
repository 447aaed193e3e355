/** One program's run in a command line. */
export interface ShellStep {
	words: string[];
	/** The files to which its output is redirected. */
	writes: string[];
	/** It is fed by the step before it. */
	piped: boolean;
	/** The next step runs only if this one succeeds. */
	guards: boolean;
}

const REDIRECT = /\d*>&\d*-?|[&\d]?>>?|<{1,3}/;
const SEPARATOR = /&&|\|\||[|;&\n()]/;
/** A command may have been cut short, so a quotation need not end. */
const WORD = /(?:[^\s'"\\|;&<>()]+|\\.|'[^']*'?|"(?:[^"\\]+|\\[\s\S])*"?)+/;
const TOKEN = new RegExp(`\\\\\\n|#.*|(${REDIRECT.source})|(${SEPARATOR.source})|(${WORD.source})`, "g");
const QUOTES = /['"\\]/;
const QUOTED = /'([^']*)'?|"((?:[^"\\]+|\\[\s\S])*)"?|\\(.)/g;

/** The steps of a POSIX command line, as far as its first here-document. Nothing is expanded. */
export function* listSteps(line: string): Generator<ShellStep> {
	let step: ShellStep = { words: [], writes: [], piped: false, guards: false };
	let redirect: string | null = null;
	let hasDocument = false;
	/** The words of a list, and those that follow a substitution, are arguments. */
	let isProgram = true;
	// `matchAll` would copy the expression for each line.
	for (let match = findToken(line, 0); match; match = findToken(line, match.index + match[0].length)) {
		const { 1: arrow, 2: separator, 3: word } = match;
		if (arrow) {
			redirect = arrow.includes(">&") ? null : arrow;
			hasDocument ||= arrow === "<<";
		} else if (word) {
			if (redirect === null || redirect === "<") {
				if (isProgram) step.words.push(unquote(word));
			} else if (/^[^2]?>/.test(redirect) && !word.startsWith("/dev/")) step.writes.push(unquote(word));
			redirect = null;
		} else if (separator) {
			if (separator === "\n" && hasDocument) break;
			isProgram = separator !== ")" && !(separator === "(" && step.words.at(-1)?.endsWith("="));
			if (step.words.length === 0) continue;
			step.guards = separator === "&&";
			yield step;
			step = { words: [], writes: [], piped: separator === "|", guards: false };
		}
	}
	if (step.words.length > 0) yield step;
}

function findToken(line: string, from: number): RegExpExecArray | null {
	TOKEN.lastIndex = from;
	return TOKEN.exec(line);
}

function unquote(word: string): string {
	if (!QUOTES.test(word)) return word;
	return word.replace(
		QUOTED,
		(_, single, double, escaped) => single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped,
	);
}
