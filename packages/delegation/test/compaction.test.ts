import { APICallError } from "@ai-sdk/provider";
import { expect, test } from "vitest";
import { fanOut, httpError, rootThen, scriptedModel, userText } from "./support/model.js";
import { finish, listCrashes, tool } from "./support/run.js";

const WINDOW = 6000;
const tools = { page: tool(({ n }) => `page ${n} ${"x".repeat(3000)}`, { repeatable: true }) };
const limits = { maxContextTokens: WINDOW, maxOutputTokens: 500 };
const tokensIn = ({ options }) => Math.ceil(JSON.stringify(options.prompt).length / 3);
const isSummary = ({ latest }) => latest.includes("Write that summary");

/** Reads ten pages, going by the last one that it can see. */
function reading(call) {
	const input = tokensIn(call);
	if (isSummary(call)) return { text: "I have read some pages.", input };
	const n = Number(call.results.at(-1)?.split(" ")[1] ?? 0) + 1;
	return n > 10 ? { text: "Read", input } : { calls: [["page", { n }]], input };
}

test("an agent is kept within its window, with its context and goal, and the summaries are billed as upkeep", async () => {
	const model = rootThen(fanOut(1, { context: "The rules." }), reading);
	const { tasks, tree, of, bill } = await finish({ model, tools, limits: { ...limits, maxAgents: 2 } });
	const upkeep = tree.agents.filter(({ origin }) => origin === "upkeep");
	const child = tree.agents[1];
	expect([tasks()[0].summary, of("tool.called").length, upkeep.length]).toEqual(["Read", 11, 2]);
	expect(Math.max(...model.calls.map(tokensIn))).toBeLessThan(WINDOW);
	expect(userText(model.calls.at(-2))).toMatch(/^The rules\.\n.*\nI have read some pages\.\ntask 0$/);
	expect(tasks()[0].cost_usd).toBeCloseTo(
		bill(child).own.cost_usd + bill(upkeep[0]).own.cost_usd + bill(upkeep[1]).own.cost_usd,
		9,
	);
});

test("a summary is asked for with the prompt and tools that are in the cache", async () => {
	const model = scriptedModel(reading);
	await finish({ model, tools, limits });
	const at = model.calls.findIndex(isSummary);
	const [before, asked] = [at - 1, at].map((index) => model.calls[index].options);
	const contents = ({ prompt }) => prompt.map(({ content }) => content);
	expect([contents(asked).slice(0, -1), asked.tools]).toEqual([contents(before), before.tools]);
});

test("after any crash, the run sends what it would have sent, and pays for no summary twice", async () => {
	const first = scriptedModel(reading);
	const whole = await finish({ model: first, tools, limits });
	const sent = ({ calls }) => calls.map(({ options }) => JSON.stringify(options.prompt));
	for (const resumeFrom of listCrashes(whole)) {
		const model = scriptedModel(reading);
		expect((await finish({ model, tools, resumeFrom })).reply).toBe("Read");
		expect(sent(model)).toEqual(sent(first).slice(resumeFrom.filter(({ type }) => type === "request.finished").length));
	}
});

const tooLong = new APICallError({ message: "prompt is too long", url: "", requestBodyValues: {}, statusCode: 400 });

test.each([
	{ compact: true, want: { status: "completed", reply: "Read" } },
	{ compact: false, want: { status: "failed", code: "context_window" } },
])("a model of unknown window refuses a prompt, with compact: $compact", async ({ compact, want }) => {
	const model = scriptedModel((call) => (tokensIn(call) > WINDOW ? Promise.reject(tooLong) : reading(call)));
	expect(await finish({ model, tools, compact })).toMatchObject(want);
});

test("when a summary fails, the agent goes on whole, with a warning", async () => {
	const model = scriptedModel((call) => (isSummary(call) ? Promise.reject(httpError(400)) : reading(call)));
	const { reply, codes } = await finish({ model, tools, limits });
	expect([reply, codes, model.calls.at(-1).results.length]).toEqual(["Read", ["compaction-failed"], 10]);
});

const turns = (count, text) =>
	Array.from({ length: count }, (_, at) => [
		{ role: "user", text: text(at) },
		{ role: "assistant", text: `Answer ${at}` },
	]).flat();

test.each([
	{ shape: "ten windows long", history: turns(60, () => "word ".repeat(600)), codes: [] },
	{ shape: "with one turn past the window", history: turns(4, (at) => "word ".repeat(at === 2 ? 9000 : 9)) },
	{ shape: "that is one such turn", history: turns(1, () => "word ".repeat(9000)) },
])("a history $shape is summarised in parts, though the window is unknown", async ({ history, codes }) => {
	const script = (call) =>
		tokensIn(call) > WINDOW
			? Promise.reject(tooLong)
			: { text: isSummary(call) ? "In short." : "Ok", input: tokensIn(call) };
	const options = { model: scriptedModel(script), history, limits: { maxOutputTokens: 500 } };
	const run = await finish(options);
	expect([run.status, run.reply, run.codes]).toEqual(["completed", "Ok", codes ?? ["compaction-cut"]]);
	expect(run.of("request.aborted").length).toBeLessThan(12);
	for (const resumeFrom of listCrashes(run).filter((_, at) => at % 5 === 0)) {
		expect((await finish({ ...options, resumeFrom })).reply).toBe("Ok");
	}
	const next = await finish({ ...options, history: undefined, messages: run.messages });
	expect(next.of("request.finished")).toHaveLength(1);
});
