import { type Repeat, type SubagentSummary, summariseSubagents } from "@fanmeter/analysis";
import { groupBy, type RunTree } from "@fanmeter/events";
import { createPricer, type Pricer, priceRun } from "@fanmeter/metering";
import { warnOfEstimate } from "@fanmeter/metering/figures";
import * as z from "zod";
import { checkInput, type Warning } from "../input.js";
import { sumKnown } from "../sum-known.js";
import { readSharedText, sharedEnding } from "./texts.js";

/** The tags and the name round a text, and the sentences before them all. */
const [SECTION_TOKENS, PREAMBLE_TOKENS] = [25, 30];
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
	status: "packed" | "edited" | "no-saving" | "over-budget" | "no-text";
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
	readonly #found: Found[] = [];
	/** By a repeat's key. */
	readonly #texts: Texts = new Map();
	#subagents = 0;
	readonly #estimates = new Set<string>();
	#simulated = false;

	constructor({ pricer = createPricer(), ...options }: PackOptions = {}) {
		this.#pricer = pricer;
		this.#budgetTokens = checkInput(
			z.object({ budgetTokens: z.int().positive().default(20_000) }),
			options,
		).budgetTokens;
	}

	add(run: RunTree): void {
		const summary = summariseSubagents(priceRun(run, this.#pricer), this.#pricer);
		this.addSummary(summary);
		this.#readTexts(run, summary.repeats);
	}

	/** A summary has no text. Afterwards, give `addTexts` the run of each session that `listWantedSessions` names. */
	addSummary({ id, project, simulated, subagents, repeats, estimates }: SubagentSummary): void {
		for (const estimate of estimates) this.#estimates.add(estimate);
		this.#simulated ||= simulated;
		this.#subagents += subagents;
		for (const repeat of repeats) this.#found.push({ ...repeat, session: id, project });
	}

	listWantedSessions(): string[] {
		const chosen = choose(this.#listEntries(), this.#budgetTokens);
		return [...new Set(chosen.map(({ first }) => first.session))];
	}

	addTexts(run: RunTree): void {
		this.#readTexts(
			run,
			this.#found.filter(({ session }) => session === (run.session_id ?? run.run_id)),
		);
	}

	build(): ContextPack {
		const entries = this.#listEntries();
		const packed: SharedFile[] = [];
		let text = "";
		for (const { file, first } of choose(entries, this.#budgetTokens)) {
			const seen = this.#texts.get(first.key);
			file.status = seen ? "packed" : "no-text";
			if (!seen) continue;
			packed.push(file);
			text += `\n<${file.kind} name=${JSON.stringify(file.path)}>\n${seen.text}\n</${file.kind}>\n`;
		}
		return {
			simulated: this.#simulated,
			subagents: this.#subagents,
			files: entries.map(({ file }) => file),
			budget_tokens: this.#budgetTokens,
			tokens: packed.reduce((sum, { tokens }) => sum + tokens + SECTION_TOKENS, text ? PREAMBLE_TOKENS : 0),
			repeated_tokens: packed.reduce((sum, file) => sum + file.repeated_tokens, 0),
			saving_usd: sumKnown(packed.map((file) => file.saving_usd)),
			text: text && PREAMBLE + text,
			warnings: [...listWarnings(this.#found), ...Array.from(this.#estimates, warnOfEstimate)],
		};
	}

	#readTexts({ tool_calls }: RunTree, repeats: Repeat[]): void {
		const calls = new Map(tool_calls.map((call) => [call.id, call]));
		for (const { key, call_ids } of repeats) {
			if (!this.#texts.get(key)) this.#texts.set(key, readSharedText(call_ids.map((id) => calls.get(id))));
		}
	}

	/** Best first, and without the texts that proved to differ. */
	#listEntries(): Entry[] {
		return [...groupBy(this.#found, ({ key }) => key)]
			.filter(([key]) => this.#texts.get(key) !== null)
			.map(([key, same]) => ({ first: same[0], file: describeFile(same, this.#texts.get(key)?.asked) }))
			.sort((a, b) => worth(b.file) - worth(a.file));
	}
}

type Found = Repeat & { session: string; project: string | null };
type Texts = Map<string, ReturnType<typeof readSharedText>>;

interface Entry {
	first: Found;
	file: SharedFile;
}

function choose(entries: Entry[], budgetTokens: number): Entry[] {
	let room = budgetTokens - PREAMBLE_TOKENS;
	return entries.filter(({ file: { status, tokens } }) => {
		const fits = status === "over-budget" && tokens + SECTION_TOKENS <= room;
		if (fits) room -= tokens + SECTION_TOKENS;
		return fits;
	});
}

/** A file that is worth packing is `over-budget` until room is found for it. */
function describeFile(same: [Found, ...Found[]], asked: string | undefined): SharedFile {
	const [{ kind, tokens }] = same;
	const total = (count: (repeat: Repeat) => number): number => same.reduce((sum, repeat) => sum + count(repeat), 0);
	const saving = sumKnown(same.map(({ paid_usd: paid, shared_usd: shared }) => paid && shared && paid - shared));
	const savesNothing = saving !== null && saving <= 0;
	return {
		path: (kind === "search" && asked) || sharedEnding(same.flatMap(({ paths }) => paths)),
		kind,
		tokens,
		readers: total(({ paths }) => paths.length),
		siblings: total(({ siblings }) => siblings),
		repeated_tokens: total((repeat) => repeat.tokens * (repeat.paths.length - 1)),
		saving_usd: saving,
		status: same.some(({ edited }) => edited) ? "edited" : savesNothing ? "no-saving" : "over-budget",
	};
}

/** Saving for each token of budget. Without a price, repeats stand in, at a dollar a million. */
function worth({ saving_usd, repeated_tokens, tokens }: SharedFile): number {
	return (saving_usd ?? repeated_tokens / 1e6) / tokens;
}

function listWarnings(repeats: Found[]): Warning[] {
	const warnings: Warning[] = [];
	if (new Set(repeats.flatMap(({ project }) => project ?? [])).size > 1) {
		warnings.push({
			code: "several-projects",
			message: "These runs are from several projects, and the pack mixes them. Give the runs of one.",
		});
	}
	if (repeats.some(({ paid_usd }) => paid_usd === null)) {
		warnings.push({
			code: "unpriced-model",
			message: "Some subagents' models have no known price, so their saving is unknown.",
		});
	}
	return warnings;
}
