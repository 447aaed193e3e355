const PLAIN = /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const LONGEST_SCORE_LINE = 200;

/** What a program prints when its sum went wrong, or when it answers in a word. */
const NO_NUMBER = String.raw`\b(nan|inf(inity)?|null|none|nil|undefined|n/a|false)\b`;
const SCORE_WORD =
	"(?<![a-z])(scored?|grade|rating|reward|accuracy|precision|recall|f1|(pass|success)[ _-]?rate)(?![a-z])";

const LOOKS_LIKE_A_SCORE = [
	// 25, -0.2, 0,25, 25%, [0.25] and 1/4, but not the plan or the time that ends a test runner's output.
	/^(?!\d+\.\.\d+$)(?!\d+:\d\d)(?!\.*\s*\[100%\]$)\P{L}*\p{N}(\P{L}|e[-+]?\d)*$/iu,
	new RegExp(String.raw`^\W*(${NO_NUMBER}|fail(ed)?|no|incorrect|wrong)\W*$`, "i"),
	// score: 0.25, and "the final score is 25%", but not the title of a test that passed.
	new RegExp(String.raw`^(?!(ok|✔|✓|PASS)\s).*${SCORE_WORD}(\W|is|of|was)*(\d|${NO_NUMBER})`, "i"),
	// tensor(0.25), {"value": 0.25} and "result: 25%", but not "time: 0.25" or "coverage: 85%".
	/^(?!.*(time|duration|elapsed|took|second|cover|version)).*[:=(]\s*-?(0?[.,]\d+|[\d.]+\s?%|nan)\W*$/i,
	/^-?(0?[.,]\d+|[\d.]+\s?%)(?!\s?m?s\b)\s(?!.*(sec|cover))(?<!^100\s?%\s)/i,
	// 3/4 passed. With all of them passed, the exit code says the same.
	/^\D*(\d+)\s?(\/|(out )?of)\s?(?!\1\b)\d+\D*$/i,
];

/** The score on a scorer's last line. Undefined where the line is no attempt at one, so that the exit code decides. */
export function readScore(line: string): number | "unclear" | undefined {
	if (PLAIN.test(line) && Number(line) <= 1) return Number(line);
	const start = line.slice(0, LONGEST_SCORE_LINE);
	return LOOKS_LIKE_A_SCORE.some((pattern) => pattern.test(start)) ? "unclear" : undefined;
}
