import { expect, test } from "vitest";
import { describeCall } from "../src/sources/codex/tools.js";

test("a shell call keeps the folder that it was told to run in", () => {
	const call = describeCall("exec_command", { cmd: "cat a.ts", workdir: "/app/tree" });
	expect(call).toEqual({ kind: "shell", command: "cat a.ts", paths: ["/app/tree"] });
});
