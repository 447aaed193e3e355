import { get } from "node:http";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { fanmeter } from "../cli.js";
import { folderOf, prompt, reply, result, spawn, usage } from "../history/data.js";

/** Starts `fanmeter view` for the length of a test. */
export async function view(args, options) {
	const child = fanmeter(["view", "--no-open", ...args], options);
	const stop = async () => {
		child.kill();
		await child;
	};
	onTestFinished(stop);
	const { value: link } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
	if (!link) throw new Error((await child).stderr);
	const { port, pathname } = new URL(link);
	/** `fetch` would tidy the path, and would not send another Host. */
	const ask = (path, { headers, method, root = pathname } = {}) =>
		new Promise((resolve, reject) => {
			get({ host: "127.0.0.1", port, path: root + path, headers, method, agent: false }, async (response) => {
				const text = Buffer.concat(await response.toArray()).toString();
				resolve({ status: response.statusCode, headers: response.headers, text });
			}).on("error", reject);
		});
	return { link, stop, ask, read: async (path) => JSON.parse((await ask(`api/${path}`)).text) };
}

/** Haiku's input costs a dollar a million. */
export const dollars = (usd) => usage(usd * 1e6, 0);
export const LONG_TASK = `Find the leak. ${"Look closely. ".repeat(100)}Then stop.`;

const read = (id) => ({ type: "tool_use", id, name: "Read", input: { file_path: "/demo/app/pool.ts" } });
const child = (second, more) => ({ agentId: "a", second, ...more });

/** Session s costs $0.06, of which its subagent took $0.03. Session t costs $0.01, two days later. */
export function writeHistory() {
	const later = { sessionId: "t", timestamp: "2026-09-03T12:00:00Z" };
	return folderOf({
		"s.jsonl": [
			prompt("Mend the pool"),
			reply("m1", dollars(0.01), { content: [spawn("c", "Explore", LONG_TASK)], stop_reason: "tool_use", second: 2 }),
			result("c", { agentId: "a", status: "completed" }, { second: 9, text: "It leaks on close." }),
			reply("m2", dollars(0.02), { second: 11 }),
		],
		"s/subagents/agent-a.jsonl": [
			prompt(LONG_TASK, child(2)),
			reply("a1", dollars(0.01), child(4, { content: [read("r")], stop_reason: "tool_use" })),
			result("r", {}, child(5, { text: "class Pool {}" })),
			reply("a2", dollars(0.02), child(8, { content: [{ type: "text", text: "It leaks on close." }] })),
		],
		"t.jsonl": [prompt("Write the notes", later), reply("t1", dollars(0.01), later)],
	});
}

/** The rows with which session s, just now, starts a second subagent that has yet to answer. */
export function startSubagent() {
	const now = { timestamp: new Date().toISOString() };
	const own = { agentId: "b", ...now };
	return {
		main: [
			prompt("Test it", now),
			reply("m3", dollars(0.03), { content: [spawn("d", "tester", "Run the tests")], stop_reason: "tool_use", ...now }),
		],
		child: [
			prompt("Run the tests", own),
			reply("b1", dollars(0.04), { content: [read("q")], stop_reason: "tool_use", ...own }),
		],
	};
}
