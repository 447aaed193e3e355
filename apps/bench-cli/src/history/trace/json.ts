import { joinTraces, type Trace, type Warning } from "@fanmeter/analysis";
import { Spool } from "@fanmeter/analysis/node";
import { printBytes, printText, renderJson } from "../../output/text.js";
import { encodeList, type RunOutput, withoutLists } from "./run-output.js";

/** The calls are most of a trace, and only the first list can be printed as it comes. */
const LISTS = ["tool_calls", "runs", "agents", "requests", "critical_path"] as const;

/** The items of each of a run's lists, indented as they stand in the whole. */
export function renderLists(trace: Trace): RunOutput {
	const render = (items: object[]): string => renderJson([items], 2).slice("[\n  [".length, -"\n  ]\n]".length);
	return {
		trace: withoutLists(trace),
		parts: LISTS.map((name) => encodeList<object>(trace[name], render, { separator: "," })),
	};
}

/** Prints the whole trace as one JSON object. Its later lists wait on disk until the last run is known. */
export class JsonTrace {
	readonly #spool = new Spool();
	readonly #outlines: Trace[] = [];
	readonly #waiting = LISTS.slice(1).map((name) => ({ name, parts: [] as (() => Uint8Array)[] }));
	#isListEmpty = true;

	async add({ trace, parts: [first, ...later] }: RunOutput): Promise<void> {
		if (this.#outlines.length === 0) printText(`{\n  "${LISTS[0]}": [`);
		if (trace) this.#outlines.push(trace);
		for (const [at, part] of later.entries()) if (part.length > 0) this.#waiting[at]?.parts.push(this.#spool.put(part));
		if (first?.length) await this.#printItems(first);
	}

	async print(warnings: Warning[]): Promise<void> {
		const { runs, agents, tool_calls, requests, critical_path, ...rest } = joinTraces(this.#outlines, {
			numbered: true,
		});
		for (const { name, parts } of this.#waiting) {
			this.#endList(`\n  "${name}": [`);
			for (const read of parts) await this.#printItems(read());
		}
		this.#endList(`${renderJson({ ...rest, warnings }, 2).slice(1)}\n`);
	}

	async #printItems(items: Uint8Array): Promise<void> {
		await printBytes(items, this.#isListEmpty ? "" : ",");
		this.#isListEmpty = false;
	}

	#endList(next: string): void {
		printText(`${this.#isListEmpty ? "" : "\n  "}],${next}`);
		this.#isListEmpty = true;
	}
}
