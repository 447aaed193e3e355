import { joinTraces, type Trace, type Warning } from "@fanmeter/analysis";
import { Spool } from "@fanmeter/analysis/node";
import { printBytes, printText, renderJson } from "../../output/text.js";
import { encodeList, type RunOutput, withoutLists } from "./run-output.js";

const LISTS = ["runs", "agents", "tool_calls", "requests", "critical_path"] as const;

/** The items of each of a run's lists, indented as they stand in the whole. */
export function renderLists(trace: Trace): RunOutput {
	const render = (items: object[]): string => renderJson([items], 2).slice("[\n  [".length, -"\n  ]\n]".length);
	return {
		trace: withoutLists(trace),
		parts: LISTS.map((name) => encodeList<object>(trace[name], render, { separator: "," })),
	};
}

/** Prints the text that `printJson` would for the whole trace. Its lists wait on disk until the last run is known. */
export class JsonTrace {
	readonly #spool = new Spool();
	readonly #outlines: Trace[] = [];
	readonly #parts = LISTS.map((): (() => Uint8Array)[] => []);

	add({ trace, parts }: RunOutput): void {
		if (trace) this.#outlines.push(trace);
		for (const [at, part] of parts.entries()) if (part.length > 0) this.#parts[at]?.push(this.#spool.put(part));
	}

	async print(warnings: Warning[]): Promise<void> {
		const { simulated, runs, agents, tool_calls, requests, critical_path, ...rest } = joinTraces(this.#outlines, {
			numbered: true,
		});
		printText(`{\n  "simulated": ${simulated},`);
		for (const [at, name] of LISTS.entries()) {
			const parts = this.#parts[at] ?? [];
			printText(`\n  "${name}": [`);
			for (const [index, read] of parts.entries()) await printBytes(read(), index > 0 ? "," : "");
			printText(parts.length > 0 ? "\n  ]," : "],");
		}
		printText(`${renderJson({ ...rest, warnings }, 2).slice(1)}\n`);
	}
}
