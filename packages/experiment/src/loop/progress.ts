import type { OwnCorpus, Run, Warmup } from "../corpus/schema.js";

/** What `onProgress` hears. `corpus` is the one that is being filled in. */
export type Progress =
	| { type: "notice"; message: string }
	| { type: "started"; corpus: OwnCorpus; folder: string }
	| { type: "warmup.started"; run: Warmup }
	| { type: "warmup.finished"; run: Warmup }
	| { type: "run.started"; run: Run; position: Position }
	| { type: "run.finished"; run: Run; position: Position; failures: { control: string; detail: string }[] };

export interface Position {
	/** This run's number, from 1, and how many come after it. */
	number: number;
	left: number;
	/** A search may end sooner, and `rounds: "auto"` may go on. */
	leftIs: "exact" | "at-most" | "at-least";
}
