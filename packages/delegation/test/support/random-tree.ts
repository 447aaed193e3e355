import fc from "fast-check";

const sometimes = (value) => fc.constantFrom(undefined, undefined, value);

const { plan } = fc.letrec((tie) => ({
	plan: fc.record({
		tool: fc.constantFrom(null, "write", "write", "asks", "page", "shot", "throws", "unknown"),
		words: fc.constantFrom(1, 1, 300, 0),
		thoughts: fc.constantFrom(0, 20, 700),
		direct: sometimes(true),
		fork: sometimes(true),
		background: sometimes(true),
		orders: fc.constantFrom(null, "wait", "cancel", "steer"),
		preload: fc.constantFrom(undefined, undefined, "page", "asks"),
		children: fc.oneof({ maxDepth: 3 }, fc.constant([]), {
			arbitrary: fc.array(tie("plan"), { minLength: 1, maxLength: 3 }),
			weight: 3,
		}),
	}),
}));

const ERRORS = [
	...[400, 500, 529].map((status) => ({ status })),
	{ status: 429, retryAfterSeconds: 0.01 },
	{ status: 429, code: "insufficient_quota" },
];
const QUIRKS = ["stays-open", "only-pings", "finish-error", "finish-abort", "zero-usage", "string-arrays"];
const fault = fc.oneof(
	{ arbitrary: fc.constant({}), weight: 6 },
	fc.constant({ cut: true }),
	fc.constant({ serviceTier: "default" }),
	fc.constantFrom(...ERRORS).map((error) => ({ error })),
	{ arbitrary: fc.constantFrom(...QUIRKS).map((quirk) => ({ quirks: [quirk] })), weight: 2 },
);

const endpoint = fc.oneof(
	fc.record({ provider: fc.constantFrom("anthropic", "anthropic", "responses", "google") }),
	fc.record({
		provider: fc.constant("openai"),
		quirks: fc.constantFrom([], ["zero-usage"], ["no-usage"], ["reasoning-outside-completion"]),
	}),
);

export const scenario = fc.record({
	plan,
	endpoint,
	faults: fc.array(fault, { maxLength: 12 }),
	crashAt: fc.option(fc.nat(100), { freq: 2, nil: Infinity }),
	cancelAt: fc.option(fc.nat(150), { freq: 2, nil: Infinity }),
	meddling: fc.array(fc.record({ at: fc.nat(80), agent: fc.nat(4), act: fc.constantFrom("steer", "cancel") }), {
		maxLength: 3,
	}),
	options: fc.record({
		pack: fc.constantFrom(1, 1, 1, 2, "auto", "auto"),
		sharedPrefix: fc.constantFrom("auto", "wait", "off"),
		providerOptions: fc
			.record({
				openai: fc.record({ service_tier: fc.constantFrom(undefined, "priority", "flex") }),
				anthropic: fc.record({ inferenceGeo: sometimes("us") }),
			})
			.map(({ openai, anthropic }) => ({ anthropic, openai: { ...openai, serviceTier: openai.service_tier } })),
		agentTypes: sometimes({ general: { limits: { maxUsd: 0.05 } } }),
		limits: fc.record({
			maxDepth: fc.constantFrom(3, 2, 2, 1, 0),
			maxAgents: fc.integer({ min: 1, max: 12 }),
			maxConcurrentCalls: fc.integer({ min: 1, max: 4 }),
			maxTurns: fc.constantFrom(9, 9, 2),
			maxUsd: fc.constantFrom(5, 0.15, 0.08, 0.04),
			maxOutputTokens: fc.constantFrom(8192, 2000, 1000),
			maxContextTokens: sometimes(4000),
			maxImageTokens: fc.constant(2000),
			maxIdleSeconds: fc.constant(0.3),
		}),
	}),
});

/** An agent's goal names its plan by the way to it from the root's, as in `plan/0/2`. */
export function actOut(root, faults) {
	return ({ messages }) => {
		const fault = faults.shift();
		if (fault?.error) return fault;
		if (messages.at(-1).text.includes("Write that summary")) return { text: "So far, so good.", ...fault };
		const at = messages.findLastIndex(({ role, text }) => role === "user" && /plan[/\d]*$/m.test(text));
		const [goal] = messages[at].text.match(/plan[/\d]*$/gm).slice(-1);
		const steps = goal.split("/").slice(1);
		const { tool, words, thoughts, direct, orders, children } = steps.reduce((plan, step) => plan.children[step], root);
		const tasks = children.map(({ fork, background, preload }, index) => ({
			goal: `${goal}/${index}`,
			fork,
			background,
			preload: preload && [{ tool: preload }],
		}));
		const results = messages.slice(at).flatMap(({ toolResults }) => toolResults.map(({ text }) => text));
		const ids = results.join().match(/agent-\d+(?=","status":"running")/g);
		const supervision = { [orders]: ids?.slice(0, 1), goal: orders === "steer" ? "Hurry." : undefined };
		const calls = [
			[tool && { name: tool, input: {} }],
			[tasks.length > 0 && { name: "delegate_task", input: { direct, tasks } }],
			[ids && orders && { name: "delegate_task", input: supervision }],
		].flatMap((turn) => (turn[0] ? [turn] : []));
		const replies = messages.slice(at).filter(({ role }) => role === "assistant").length;
		return { thinking: "hmm ".repeat(thoughts), text: "word ".repeat(words), toolCalls: calls[replies], ...fault };
	};
}
