import { expect, test } from "vitest";
import { chooseFloor } from "../../src/index.js";

const report = (editorTokens) => ({
	all: { agents: 9, start_tokens: 10_500 },
	by_agent_type: { editor: { agents: 4, start_tokens: editorTokens }, searcher: { agents: 5, start_tokens: 10_000 } },
});

test.each([
	{ rule: "types that are alike are one sample", editor: 11_000, want: [null, 9, 0] },
	{ rule: "otherwise the commonest is taken, with a warning", editor: 60_000, want: ["searcher", 5, 1] },
	{ rule: "a named type is taken without one", editor: 60_000, named: "editor", want: ["editor", 4, 0] },
])("$rule", ({ editor, named, want }) => {
	const { agentType, floor, warnings } = chooseFloor(report(editor), named);
	expect([agentType, floor.agents, warnings.length]).toEqual(want);
});
