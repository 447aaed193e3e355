import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { runOf, SECRETS, savedRuns } from "./runs.js";

const perfetto = async (...flags) =>
	(await fanmeter(["trace", savedRuns(runOf()), "--format", "perfetto", ...flags])).stdout;

test("slices are in microseconds from the start, on named threads, and nest on each", async () => {
	const text = await perfetto();
	const { traceEvents } = JSON.parse(text);
	const slices = traceEvents.filter(({ ph }) => ph === "X");
	const named = traceEvents.filter(({ name }) => name === "thread_name").map(({ tid }) => tid);
	const ofKind = (kind) => slices.filter(({ cat }) => cat === kind);
	expect(["agent", "model", "tool"].map((kind) => ofKind(kind).length)).toEqual([4, 8, 6]);
	expect(ofKind("agent")[0]).toMatchObject({ name: "main", ts: 0, dur: 12e6 });
	expect(ofKind("critical_path").reduce((sum, { dur }) => sum + dur, 0)).toBe(12e6);
	expect(slices.filter(({ tid }) => !named.includes(tid))).toEqual([]);
	const straddles = (a, b) => a.tid === b.tid && a.ts < b.ts && b.ts < a.ts + a.dur && a.ts + a.dur < b.ts + b.dur;
	expect(slices.filter((a) => slices.some((b) => straddles(a, b)))).toEqual([]);
	expect(traceEvents[0].args.name).toBe("Run 1 (simulated)");
	expect(SECRETS.filter((secret) => text.includes(secret))).toEqual([]);
});

test("--detail adds goals, and tools' input and output", async () => {
	expect(await perfetto("--detail")).toMatch(/SECRET-GOAL.*\/home\/alice\/a\.txt.*SECRET-OUTPUT/s);
});
