import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { expect, test } from "vitest";
import { adviseFiles } from "../../src/node.js";
import { folderOf, prompt, reply, result, rounded, saveAsEvents, spawn, usage } from "../histories.js";

async function judge(path) {
	const { totals, delegations, delegating, replays } = await adviseFiles([path]);
	return rounded({ totals, delegations, delegating, replays });
}

async function expectSameAdvice(folder) {
	const fromFiles = await judge(folder);
	expect(await judge(await saveAsEvents([folder]))).toEqual(fromFiles);
	return fromFiles;
}

const spawning = (...ids) =>
	reply("m1", usage(20_000, 100), { content: ids.map((id) => spawn(id, "Plan")), stop_reason: "tool_use" });

function subagent(agentId, { start, read, stop_reason = "end_turn" }) {
	return {
		[`s/subagents/agent-${agentId}.jsonl`]: [
			prompt("Look", { agentId, second: start }),
			reply(`${agentId}1`, usage(15_000, 100), { agentId, second: start + 1, stop_reason: "tool_use" }),
			reply(`${agentId}2`, usage(15_000 + read, 100), { agentId, second: start + 2, stop_reason }),
		],
		[`s/subagents/agent-${agentId}.meta.json`]: JSON.stringify({ toolUseId: `call-${agentId}` }),
	};
}

test.each([
	"captures/2.1.358/fanout/projects",
	"captures/2.1.229/nested/projects",
	"clients/codex/0.169.0/nested/data",
])("saved events of %s are advised as its files are", async (name) => {
	expect((await expectSameAdvice(join(DATA, name))).delegations).not.toEqual([]);
});

test("siblings stand in the order of their calls, whatever their files' names and their starts", async () => {
	const { delegations } = await expectSameAdvice(
		folderOf({
			"s.jsonl": [
				spawning("call-b", "call-c", "call-a"),
				...["a", "b", "c"].map((agentId) => result(`call-${agentId}`, { agentId }, { second: 9 })),
				reply("m2", usage(20_500, 100), { second: 10 }),
			],
			...subagent("a", { start: 2, read: 1000 }),
			...subagent("b", { start: 3, read: 9000 }),
			...subagent("c", { start: 1, read: 5000 }),
		}),
	);
	expect(delegations).toMatchObject([{ agent_ids: ["b", "c", "a"] }]);
});

test("a subagent whose record stops with no end is not taken for one that finished", async () => {
	const files = {
		"s.jsonl": [spawning("call-a")],
		...subagent("a", { start: 1, read: 8000, stop_reason: "tool_use" }),
	};
	const { delegating } = await expectSameAdvice(folderOf(files));
	expect(delegating.overall.saved_low_usd).toBeNull();
});
