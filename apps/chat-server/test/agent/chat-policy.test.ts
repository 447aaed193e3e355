import { expect, test } from "vitest";
import { chatPolicy } from "../../src/agent/chat-policy.js";

const replyTo = (text, tools = [{ name: "delegate_task" }]) =>
	chatPolicy({ system: "", tools, messages: [{ role: "user", text, toolResults: [] }] });

test.each([
	{ text: "Do:\n- a\n- b\nThanks", goals: ["a", "b"] },
	{ text: "- a\r\n  - b\r\n    - c\r\n- d", goals: ["a\n  - b\n    - c", "d"] },
	{ text: "a\n  - b\n    - c\n  - d", goals: ["b\n    - c", "d"] },
	{ text: "  - a\n  - b", goals: ["a", "b"] },
	{ text: "- a\n\n\t- b\n-\n", goals: ["a\n\t- b"] },
])("$text is delegated as $goals", ({ text, goals }) => {
	expect(replyTo(text).toolCalls[0].input.tasks.map(({ goal }) => goal)).toEqual(goals);
});

test("with no list, or no tool to delegate with, it answers and says that it is simulated", () => {
	for (const reply of [replyTo("well-known -5"), replyTo("- a", [])]) {
		expect(reply).toEqual({ text: expect.stringContaining("simulated") });
	}
});
