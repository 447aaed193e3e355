import { describe, expect, test } from "vitest";
import { readThreads } from "../../src/advice/replay/threads.js";
import { advise, describeDelegation, describeSaving } from "../../src/index.js";
import { bill, call, child, DAY, evenly, growing, HAIKU, price, pricer, report, thread } from "./sessions.js";

const closeTo = (usd) => expect.closeTo(usd, 9);
const inline = (prompts) => bill([thread("main", evenly(prompts))]);
const read = (agent, by, file, fields) => call(agent, by, 8000, { paths: [file], ...fields });
const parent = (prompts, options) => thread("main", [{ prompt: 20_000, at: 0 }, ...evenly(prompts, 100)], options);
const reader = (id = "a", options = {}) =>
	child(id, evenly([15_000, 23_100], 10), { calls: [read(id, 0, "/a.ts")], ...options });

describe("the window", () => {
	/** A session that compacts at 160,000 tokens, with a child whose 90,000 would have passed that inline. */
	const session = (id, model, peak = 160_000) => {
		const requests = [{ prompt: 120_000, at: 0 }, ...evenly([...growing(40, 120_200, 100), peak], 100)];
		return price(
			[thread("main", requests, { model }), child("a", evenly([15_000, 60_000, 105_000], 10), { model: HAIKU })],
			{ id },
		)[0];
	};
	const overall = (...trees) => advise(trees, { pricer }).delegating.overall;

	test("is the one that the history shows, so a model's name alone moves nothing", () => {
		const [small, large] = ["claude-opus-4-5", "claude-opus-4-6"].map((model) => overall(session("s", model)));
		expect(large.saved_low_usd).toEqual(closeTo(small.saved_low_usd));
		expect(large.saved_high_usd).toEqual(closeTo(small.saved_high_usd));
	});

	test("is the model's whole one once any session has passed the standard one", () => {
		const long = price([thread("main", evenly([300_000]), { model: "claude-opus-4-6" })], { id: "long" })[0];
		const verdict = (...trees) => advise(trees, { pricer }).says.verdict;
		expect(verdict(session("s", "claude-opus-4-6"))).toContain("hastened 1 compaction");
		expect(verdict(session("s", "claude-opus-4-6"), long)).not.toContain("compaction");
	});
});

describe("inline, a file is read once", () => {
	const again = (...calls) => [parent([20_200, 28_300, 28_400], { calls }), reader()];
	const extra = (agents) => report(agents).replays.inline_serial - bill(agents);

	test("though the parent read it again, with a tool or with a shell", () => {
		const once = inline([20_000, 28_100, 28_200, 28_300]) - (28_100 * 0.3) / 1e6;
		expect(report(again(read("main", 1, "/a.ts"))).replays.inline_serial).toEqual(closeTo(once));
		const cat = call("main", 1, 8000, { kind: "shell", command: "cat /a.ts" });
		expect(report(again(cat)).replays.inline_serial).toEqual(closeTo(once));
	});

	test("unless the parent changed it first", () => {
		const edit = call("main", 0, 0, { kind: "edit", paths: ["/a.ts"] });
		expect(extra(again(edit, read("main", 1, "/a.ts")))).toEqual(closeTo(extra(again(edit, read("main", 1, "/b.ts")))));
	});

	test("though two siblings read it, which only the cheaper replay assumes", () => {
		const { replays } = report([parent([20_300]), reader("a"), reader("b")]);
		const apart = report([parent([20_300]), reader("a"), reader("b", { calls: [read("b", 0, "/b.ts")] })]).replays;
		expect(apart.inline_batched - replays.inline_batched).toEqual(closeTo((8000 * 3.75) / 1e6));
		expect(replays.inline_serial).toBe(apart.inline_serial);
	});
});

test("a stream, which logs no reply's size and hides the client's preamble, is replayed as its transcript is", () => {
	const agents = (logged, preamble) => [
		thread(
			"main",
			[
				{ prompt: 20_000, at: 0, output: 1000, ...logged },
				{ prompt: 21_100, at: 100 },
			],
			{
				calls: [call("main", 0, 100, { kind: "spawn", input_bytes: 3500 })],
			},
		),
		child(
			"a",
			[
				{ prompt: 15_000, at: 10, ...logged },
				{ prompt: 17_100, at: 20, ...preamble },
			],
			{ calls: [call("a", 0, 500, { input_bytes: 350 })] },
		),
	];
	const extra = ({ replays }) => replays.inline_serial - replays.as_run;
	const transcript = report(agents({}, { preamble_bytes: 1500 * 3.5 }));
	expect(extra(report(agents({ output: 1, exact: false, text_bytes: 0 })))).toBeCloseTo(extra(transcript), 4);
});

describe("what cannot be replayed has its true reason", () => {
	const reasons = (agents) => report(agents).delegations.map(({ cannot_say }) => cannot_say);

	test("a missing parent, though nothing shows the child's end", () => {
		expect(reasons([reader("a", { status: "running" })])).toEqual(["no-spawn"]);
	});

	test("a refused child, whose sibling is still replayed and is all of the dollars", () => {
		const agents = [parent([20_200]), reader(), child("b", [], { status: "failed" })];
		expect(reasons(agents)).toEqual([null, "never-ran"]);
		expect(report(agents).delegating.overall).toMatchObject({ covered: 1, cannot_say: 1, lost: 1, unclear: 0 });
	});

	test("a child that fell silent long before its session's end is running no more", () => {
		const main = thread("main", [{ prompt: 20_000, at: 0 }, ...evenly([20_200], 100), ...evenly([20_300], 4000)]);
		expect(reasons([main, reader("a", { status: "running", ended_at: main.records[0].time + 20_000 })])).toEqual([
			null,
		]);
	});

	test("and children of unknown cost do not count as free in what the verdict rests on", () => {
		const lost = ["b", "c"].map((id) => child(id, [], { by: 1, incomplete: true }));
		const { delegating, says } = report([parent([20_200, 20_300]), reader(), ...lost]);
		expect(delegating.overall).toMatchObject({ verdict: "unclear", covered: closeTo(1 / 3), lost: 1 });
		expect(says.verdict).toMatch(/^Cannot say.* only 33% of the subagents' dollars/);
	});
});

describe("time", () => {
	const timed = (fields) => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_200, at: 260 },
		]);
		const calls = [read("a", 0, "/a.ts", { returned_at: main.records[0].time + 240_000, ...fields })];
		return report([
			main,
			child(
				"a",
				[
					{ prompt: 15_000, at: 10 },
					{ prompt: 23_100, at: 250 },
				],
				{ calls },
			),
		]).delegations[0];
	};

	test("is not given where a read waited minutes for the user, and is where a test ran that long", () => {
		expect(timed({}).saved_low_seconds).toBeNull();
		expect(timed({ kind: "shell", command: "npm test" }).saved_low_seconds).not.toBeNull();
	});

	test("is put in words only where its range has one sign", () => {
		const saving = (low, high) => ({
			saved_low_usd: 1,
			saved_high_usd: 2,
			verdict: "paid",
			saved_low_seconds: low,
			saved_high_seconds: high,
		});
		expect([describeSaving(saving(-5, 60)).time, describeSaving(saving(5, 60)).time]).toEqual([
			"cannot say",
			"saved 5 s to 60 s",
		]);
		expect(describeDelegation(saving(-5, 60))).toBe("Worth it: against the same work inline, it saved $1.00 to $2.00.");
	});
});

describe("the later half of a history", () => {
	/** A day's session, whose parent reads its child's file again or reads another. */
	const session = (again, day) => {
		const shift = (agent) => ({
			...agent,
			records: agent.records.map((one) => ({ ...one, time: one.time + day * DAY * 1000 })),
		});
		const main = parent([20_200, 28_300, 28_400], { calls: [read("main", 1, again ? "/a.ts" : "/b.ts")] });
		return price([main, reader()].map(shift), { id: `s${day}` })[0];
	};
	const history = (days) => advise(days.map(session), { pricer });
	const width = ({ delegating: { overall } }) => overall.saved_high_usd - overall.saved_low_usd;

	test("is predicted from the earlier, and the error widens the range", () => {
		const [steady, drifting] = [history([1, 1, 0, 0, 1, 1, 0, 0]), history([1, 0, 0, 0, 1, 1, 1, 0])];
		expect(steady.backtest.held_out["claude-code"]).toEqual({
			rebuilds: null,
			compaction_size: null,
			rereads: { predicted_tokens: 16_000, actual_tokens: 16_000, error: 0 },
		});
		expect(drifting.backtest.held_out["claude-code"].rereads.error).toBeCloseTo(-2 / 3, 9);
		expect(drifting.says.trust[0]).toContain("re-reads 67% too low");
		expect(width(drifting) - width(steady)).toEqual(closeTo((2 * (2 / 3) * 4 * 8000 * 4.05) / 1e6));
	});
});

test("a floor is priced as it was billed, so it is never more than its thread's bill", () => {
	const uncached = child("a", evenly([15_000, 15_200], 10, { read: 0 }));
	for (const { usage } of uncached.records)
		Object.assign(usage, { input_tokens: usage.cache_write_5m_tokens, cache_write_5m_tokens: 0 });
	const [, { floor, floorUsd }] = readThreads(price([parent([20_200]), uncached])[0], pricer);
	expect([floor, floorUsd]).toEqual([15_000, closeTo((2 * 15_000 * 3) / 1e6)]);
});

test("a bill that is estimated is no lower bound, and one that lacks output says how much", () => {
	const scope = (extra, calls = []) =>
		report([thread("main", evenly([20_000, 30_000], 0, extra), { calls })]).says.scope;
	expect(scope({ exact: false, estimated: true })).toContain("cost about $");
	const wrote = [call("main", 0, 0, { input_bytes: 35_000 })];
	expect(scope({ exact: false, output: 0, text_bytes: 0 }, wrote)).toMatch(
		/at least \$.*, and about \$0.1\d more was not logged/,
	);
});
