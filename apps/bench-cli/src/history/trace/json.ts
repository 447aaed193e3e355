import type { SpooledTrace } from "@fanmeter/analysis/node";
import { renderJson } from "../../output/text.js";

/** The text that `printJson` would give for the whole trace, one item at a time. */
export function* renderTraceJson({ rest: { simulated, ...rest }, lists }: SpooledTrace): Iterable<string> {
	yield `{\n  "simulated": ${simulated},`;
	for (const { name, parts } of lists) {
		let count = 0;
		yield `\n  "${name}": [`;
		for (const items of parts)
			for (const item of items)
				yield `${count++ > 0 ? "," : ""}\n    ${renderJson(item, 2).replaceAll("\n", "\n    ")}`;
		yield count > 0 ? "\n  ]," : "],";
	}
	yield `${renderJson(rest, 2).slice(1)}\n`;
}
