import type { RunTree } from "@fanmeter/events";
import { createPricer, type Pricer } from "@fanmeter/metering";
import * as z from "zod";
import { checkInput, type Warning } from "../input.js";
import { listSubagents } from "../subagents.js";
import { sumKnown } from "../sum-known.js";
import { sharedEnding } from "./reads.js";
import { findRepeats, type Repeat } from "./repeats.js";

/** The published corpus's 40 KB files came to 11,639 tokens each. */
const BYTES_PER_TOKEN = 3.5;
const PREAMBLE =
	"These files and searches have been read for you. Read one again only if you need more of it or it has changed.\n";

export interface PackOptions {
	budgetTokens?: number;
	pricer?: Pricer;
}

interface SharedFile {
	path: string;
	kind: "file" | "search";
	tokens: number;
	/** How many subagents read it, and how many would get it in a pack. */
	readers: number;
	siblings: number;
	/** Tokens that were read again by a second or later sibling. */
	repeated_tokens: number;
	/** Negative when the siblings that do not need it would pay more than the readers save. */
	saving_usd: number | null;
	status: "packed" | "edited" | "no-saving" | "over-budget";
}

export interface ContextPack {
	simulated: boolean;
	subagents: number;
	/** Best first. */
	files: SharedFile[];
	budget_tokens: number;
	/** These three are of the pack as a whole. */
	tokens: number;
	repeated_tokens: number;
	saving_usd: number | null;
	/** Empty when nothing is worth packing. */
	text: string;
	warnings: Warning[];
}

/** Finds what sibling agents each read, and packs the best of it, as they saw it, into one shared context. */
export function buildContextPack(runs: readonly RunTree[], options: PackOptions = {}): ContextPack {
	const builder = new PackBuilder(options);
	for (const run of runs) builder.add(run);
	return builder.build();
}

/** `buildContextPack` for a history too large to hold: it keeps each repeated text once, and none of the runs. */
export class PackBuilder {
	readonly #pricer: Pricer;
	readonly #budgetTokens: number;
	readonly #byText = new Map<string, SameText>();
	#subagents = 0;
	#simulated = false;

	constructor({ pricer = createPricer(), ...options }: PackOptions = {}) {
		this.#pricer = pricer;
		this.#budgetTokens = checkInput(
			z.object({ budgetTokens: z.int().positive().default(20_000) }),
			options,
		).budgetTokens;
	}

	add(run: RunTree): void {
		const subagents = listSubagents(run, this.#pricer);
		this.#simulated ||= run.simulated;
		this.#subagents += subagents.length;
		for (const repeat of findRepeats(run, subagents)) {
			const same = this.#byText.get(repeat.key);
			if (same) same.push({ ...repeat, key: same[0].key, text: same[0].text });
			else this.#byText.set(repeat.key, [repeat]);
		}
	}

	build(): ContextPack {
		return {
			simulated: this.#simulated,
			subagents: this.#subagents,
			...fillPack([...this.#byText.values()], this.#budgetTokens),
		};
	}
}

type SameText = [Repeat, ...Repeat[]];

function fillPack(repeats: SameText[], budgetTokens: number): Omit<ContextPack, "simulated" | "subagents"> {
	const entries = repeats.map(toEntry).sort((a, b) => worth(b.file) - worth(a.file));
	let text = "";
	let room = budgetTokens - countTokens(PREAMBLE);
	for (const { file, section } of entries.filter(({ file }) => file.status === "over-budget")) {
		if (countTokens(section) > room) continue;
		room -= countTokens(section);
		text += section;
		file.status = "packed";
	}
	text &&= PREAMBLE + text;
	const files = entries.map(({ file }) => file);
	const packed = files.filter(({ status }) => status === "packed");
	return {
		files,
		budget_tokens: budgetTokens,
		tokens: countTokens(text),
		repeated_tokens: packed.reduce((sum, file) => sum + file.repeated_tokens, 0),
		saving_usd: sumKnown(packed.map((file) => file.saving_usd)),
		text,
		warnings: listWarnings(repeats.flat()),
	};
}

/** A file that is worth packing is `over-budget` until room is found for it. */
function toEntry(same: SameText): { file: SharedFile; section: string } {
	const [{ kind, text }] = same;
	const path = sharedEnding(same.flatMap(({ paths }) => paths));
	const tokens = countTokens(text);
	const total = (count: (repeat: Repeat) => number): number => same.reduce((sum, repeat) => sum + count(repeat), 0);
	const saving = sumKnown(
		same.map(({ paidUsd, sharedUsd }) =>
			paidUsd === null || sharedUsd === null ? null : tokens * (paidUsd - sharedUsd),
		),
	);
	const ruledOut = same.some(({ edited }) => edited)
		? "edited"
		: saving !== null && saving <= 0
			? "no-saving"
			: undefined;
	return {
		file: {
			path,
			kind,
			tokens,
			readers: total(({ readers }) => readers),
			siblings: total(({ siblings }) => siblings),
			repeated_tokens: tokens * total(({ readers }) => readers - 1),
			saving_usd: saving,
			status: ruledOut ?? "over-budget",
		},
		section: `\n<${kind} name=${JSON.stringify(path)}>\n${text}\n</${kind}>\n`,
	};
}

/** Saving for each token of budget. Without a price, repeats stand in, at a dollar a million. */
function worth({ saving_usd, repeated_tokens, tokens }: SharedFile): number {
	return (saving_usd ?? repeated_tokens / 1e6) / tokens;
}

function countTokens(text: string): number {
	return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

function listWarnings(repeats: Repeat[]): Warning[] {
	const warnings: Warning[] = [];
	if (new Set(repeats.flatMap(({ project }) => project ?? [])).size > 1) {
		warnings.push({
			code: "several-projects",
			message: "These runs are from several projects, and the pack mixes them. Give the runs of one.",
		});
	}
	if (repeats.some(({ paidUsd, sharedUsd }) => paidUsd === null || sharedUsd === null)) {
		warnings.push({
			code: "unpriced-model",
			message: "Some subagents' models have no known price, so their saving is unknown.",
		});
	}
	return warnings;
}
