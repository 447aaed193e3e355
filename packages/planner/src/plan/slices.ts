import * as z from "zod";

const MAX_SLICES = 5000;
export const OUTPUT_TOKENS_PER_TURN = 100;

const id = z.union([z.string().min(1), z.number()], "Give a name or a number").transform(String);
const complexity = z.enum(["trivial", "simple", "standard", "complex"]);
const estimates = z.strictObject({
	tokens: z.number().min(0).max(1e9),
	turns: z.number().min(1).max(1e6),
	seconds: z.number().min(0).max(1e8),
});

/** What one step takes. These are round guesses and not measurements, so a file may replace them. */
const PER_STEP: Record<z.infer<typeof complexity>, z.infer<typeof estimates>> = {
	trivial: { tokens: 500, turns: 1, seconds: 10 },
	simple: { tokens: 2000, turns: 3, seconds: 25 },
	standard: { tokens: 6000, turns: 6, seconds: 60 },
	complex: { tokens: 15_000, turns: 12, seconds: 150 },
};

// Strict, because a misspelt `depends_on` would otherwise let two slices run side by side.
const slice = z
	.strictObject({
		id,
		title: z.string().optional(),
		description: z.string().optional(),
		...estimates.partial().shape,
		output_tokens: z.number().min(0).optional(),
		steps: z.int().min(1).max(10_000).optional(),
		complexity: complexity.optional(),
		depends_on: z.array(id).nullish(),
		preload: z.boolean().optional(),
	})
	.superRefine((given, context) => {
		if (given.steps !== undefined && given.complexity !== undefined) return;
		for (const field of estimates.keyof().options.filter((name) => given[name] === undefined)) {
			context.addIssue({ code: "custom", path: [field], message: "missing. Give it, or both steps and complexity" });
		}
	});

/** The shape of a slices file. Ids and dependencies are checked by `planSlices`. */
export const slicesSchema = z.strictObject({
	version: z.literal(1).optional(),
	slices: z.array(slice).min(1, "Give at least one slice").max(MAX_SLICES, `Give at most ${MAX_SLICES} slices`),
	per_step: z.partialRecord(complexity, estimates).optional(),
});

export type SlicesFile = z.input<typeof slicesSchema>;

export interface Slice {
	id: string;
	/** What the slice adds to its agent's context, its own output included. */
	tokens: number;
	outputTokens: number | undefined;
	turns: number;
	seconds: number;
	dependsOn: string[];
	/** Its first tool calls can be named before it starts. */
	canPreload: boolean;
	/** True when an estimate came from the built-in figures for a step. */
	guessed: boolean;
}

export function readSlices({ slices, per_step }: z.output<typeof slicesSchema>): Slice[] {
	return slices.map((given) => {
		const { id, tokens, turns, seconds, output_tokens, steps = 1, complexity = "standard", depends_on } = given;
		const step = per_step?.[complexity] ?? PER_STEP[complexity];
		return {
			id,
			tokens: tokens ?? steps * step.tokens,
			outputTokens: output_tokens,
			turns: turns ?? steps * step.turns,
			seconds: seconds ?? steps * step.seconds,
			dependsOn: [...new Set(depends_on)],
			canPreload: given.preload ?? true,
			guessed: step === PER_STEP[complexity] && [tokens, turns, seconds].includes(undefined),
		};
	});
}
