import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const MARK = "// Added by fanmeter guard";
const EARLIER_CAP = new RegExp(`\\n;${MARK}.*?${MARK}: end\\n`, "gs");

/**
 * A `Workflow` call's input, changed so that it starts at most `room` agents. No hook can refuse one of a workflow's
 * agents, so its script gets an `agent` function of ours. Null for a workflow that runs a script which is not at hand.
 */
export function capWorkflow(input: Record<string, unknown>, room: number, cwd: string): object | null {
	const { scriptPath, script: inline, name: _, ...rest } = input;
	const script = typeof scriptPath === "string" ? readScript(resolve(cwd, scriptPath)) : inline;
	if (typeof script !== "string" || /(?<![\w$.])workflow\(/.test(script)) return null;
	// A declaration is hoisted, so it can follow the script, whose first statement must be its own.
	const cap = `
;${MARK}, so that this session stays within its limits.
function agent(...request) {
  agent.started = (agent.started ?? 0) + 1
  if (agent.started <= ${room}) return globalThis.agent(...request)
  return Promise.reject(new Error("This session's limits left room for ${room} of this workflow's agents. Finish the remaining work yourself."))
}
${MARK}: end
`;
	return { ...rest, script: script.replace(EARLIER_CAP, "") + cap };
}

function readScript(path: string): string | null {
	try {
		return readFileSync(path, "utf8");
	} catch {
		return null;
	}
}
