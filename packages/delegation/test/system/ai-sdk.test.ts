// The manual's programs, installed from the tarballs beside each major of the AI SDK, on the Node that it needs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startMcpServer } from "@fanmeter/simulator";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { never } from "../support/model.js";
import { calling } from "../support/providers.js";
import { until } from "../support/run.js";
import { usdIn, withSimulator } from "../support/simulator.js";
import { install, readExample } from "./installed.js";

const MAJORS = [
	{ major: 7, leastNode: 22, packages: ["ai@7", "@ai-sdk/anthropic@4", "@ai-sdk/mcp@2"] },
	{ major: 6, leastNode: 20, packages: ["ai@6", "@ai-sdk/anthropic@3", "@ai-sdk/mcp@1"] },
];
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const BUG = "tax.js rounds twice";
const REVIEWS = { agent_type: "reviewer", background: true, preload: [{ tool: "read", input: { name: "{item}" } }] };
const delegation = calling("delegate_task", { ...REVIEWS, goal: "Check {item}", items: ["cart.js", "tax.js"] });
const search = (text) => ({ query: "rounding tax", url: "https://example.com/tax", text });
const count = (body, words) => JSON.stringify(body.messages).split(words).length - 1;
const readData = (name) => readFile(join(import.meta.dirname, `data/${name}.txt`), "utf8");

describe.each(MAJORS)("beside ai $major", ({ major, ...needs }) => {
	let [node, project] = [];
	beforeAll(async () => {
		const review = await readExample("engine.md");
		const olderImage = '{ type: "image-data", mediaType: "image/png", data: output }';
		const sources = {
			"review.ts": major === 7 ? review : review.replace(/\{ type: "file".*\}(?=\])/, olderImage),
			"route.ts": await readExample("integrations.md"),
		};
		for (const name of ["tools.ts", "page.ts", "types.ts", "mcp.ts", ...(major === 7 ? ["context.ts"] : [])])
			sources[name] = await readData(name);
		({ node, project } = await install({ ...needs, sources }));
	});

	/** Gives a function that starts a program, in a folder that has a repository to review. */
	async function workplace(sim) {
		const cwd = await mkdtemp(join(project, "work-"));
		await mkdir(join(cwd, "src"));
		await writeFile(join(cwd, "src/cart.js"), "sum(prices)");
		await writeFile(join(cwd, "src/tax.js"), "round(round(net) * rate)");
		await writeFile(join(cwd, "screenshot.png"), PNG, "base64");
		const env = { HOME: cwd, ANTHROPIC_API_KEY: "none", ANTHROPIC_BASE_URL: `${sim.url}/v1` };
		function launch(program, ...args) {
			const child = spawn(node, [join(project, program), ...args], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
			onTestFinished(() => child.kill());
			const printed = text(child.stdout);
			return { child, printed, crash: () => child.kill("SIGKILL") && once(child, "exit") };
		}
		return { launch, path: (name) => join(cwd, name), read: (name) => readFile(join(cwd, name), "utf8") };
	}

	test("no provider is installed but the user's", () => {
		expect(
			["anthropic", "openai", "google"].map((name) => existsSync(join(project, "node_modules/@ai-sdk", name))),
		).toEqual([true, false, false]);
	});

	test("the reviewer takes a screenshot, searches, steers a background child and asks, through two kills", async () => {
		const held = new Set(["child", "report"]);
		const waiting = new Set();
		const hold = (name, reply) => (held.has(name) ? waiting.add(name) && never() : reply);
		let last = null;
		function policy({ prompt, toolResults, body }) {
			if (prompt.includes("Check cart.js")) return { text: '{"bugs":[]}' };
			if (prompt.includes("Check tax.js")) {
				const isSteered = count(body, "Look at the rounding.") === 1 && prompt.includes("round(round");
				return hold("child", { text: JSON.stringify({ bugs: isSteered ? [BUG] : [] }) });
			}
			last = body;
			if (toolResults.length === 0) return delegation;
			if (toolResults.length === 1) return { searches: [search("Round once.")], ...calling("screenshot", {}) };
			if (toolResults.length === 3) return hold("report", { text: JSON.stringify({ bugs: [BUG] }) });
			return count(body, BUG) > 0
				? calling("fileTicket", { title: "Round once" })
				: { text: "I will wait for the reviewers." };
		}
		await withSimulator({ policy }, async (_, sim) => {
			const { launch, read, path } = await workplace(sim);
			const first = launch("review.js", "src");
			await until(() => waiting.has("child"));
			first.child.stdin.write("agent-2 Look at the rounding.\n");
			await until(async () => /I will wait.*"request.finished"/s.test(await read("review.jsonl")));
			await until(async () => (await read("review.jsonl")).includes("message.sent"));
			await first.crash();
			held.delete("child");

			const asked = await launch("review.js", "src").printed;
			const [, callId] = /To approve \{"title":"Round once"\}, add (\S+)/.exec(asked);
			expect(existsSync(path("tickets.md"))).toBe(false);

			const third = launch("review.js", "src", callId);
			await until(() => waiting.has("report"));
			await third.crash();
			held.delete("report");

			const report = await launch("review.js", "src").printed;
			expect(report).toMatch(new RegExp(`^${BUG} \\(\\$0\\.\\d\\d so far\\)`));
			expect([await read("tickets.md"), (await stat(path("review.jsonl"))).mode & 0o777]).toEqual([
				"- Round once\n",
				0o600,
			]);
			const once = [
				`"type":"image"`,
				`"type":"web_search_tool_result"`,
				BUG,
				String.raw`\"summary\":\"{\\\"bugs\\\":[]}`,
			];
			expect(once.map((words) => count(last, words))).toEqual([1, 1, 1, 1]);
			// The lead's five replies and one of each reviewer, and the two calls that the kills cut.
			await sim.idle();
			expect(
				sim
					.ledger()
					.map(({ status }) => status)
					.sort(),
			).toEqual([...Array(2).fill("aborted"), ...Array(7).fill("completed")]);
		});
	});

	test("a reviewer that would never stop stays within its dollar, across a kill", async () => {
		let calls = 0;
		const wordy = { text: "word ".repeat(2000) };
		function policy({ prompt, toolResults }) {
			if (++calls === 5) return never();
			if (prompt.includes("Check ")) return { ...wordy, ...calling("read", { name: "tax.js" }) };
			if (toolResults.length === 0) return delegation;
			return { ...wordy, searches: Array(9).fill(search("word ".repeat(4000))), ...calling("screenshot", {}) };
		}
		await withSimulator({ policy }, async (_, sim) => {
			const { launch } = await workplace(sim);
			const first = launch("review.js");
			await until(() => calls >= 5);
			await first.crash();
			expect(await launch("review.js").printed).toContain("(maxUsd)");
			await sim.idle();
			expect(usdIn(sim.ledger())).toBeGreaterThan(0.5);
			expect(usdIn(sim.ledger())).toBeLessThanOrEqual(1);
		});
	});

	test("the route takes an image from useChat, and its approvals both ways", async () => {
		const seen = [];
		function policy({ toolResults, body }) {
			seen.push([count(body, '"type":"image"'), count(body, '"signature"'), ...toolResults.map(({ text }) => text)]);
			const toolCalls = [1, 9].map((usd) => ({ name: "pay", input: { usd } }));
			return toolResults.length > 0 ? { text: "Done" } : { thinking: "Two payments are due.", toolCalls };
		}
		const printed = await withSimulator({ policy }, async (_, sim) => (await workplace(sim)).launch("page.js").printed);
		const { error, parts } = JSON.parse(printed);
		expect([error, parts.length]).toEqual([undefined, 4]);
		expect(parts[1].replace(/ data-approval/g, "")).toBe(
			"step-start reasoning output-available output-denied step-start text",
		);
		expect(seen).toEqual([[1, 0], ...Array(2).fill([1, 1, "Paid 1", expect.any(String)])]);
	});

	test("a tool of the SDK's own MCP client shows the model its image", async () => {
		const content = [{ type: "image", data: PNG, mimeType: "image/png" }];
		const server = await startMcpServer({ tools: { photo: { call: () => ({ content }) } } });
		onTestFinished(() => server.close());
		const policy = ({ toolResults, body }) =>
			toolResults.length > 0 ? { text: `${count(body, '"type":"image"')} image` } : calling("photo", {});
		const launch = async (_, sim) => (await workplace(sim)).launch("mcp.js", server.url).printed;
		expect(await withSimulator({ policy }, launch)).toBe("1 image\n");
	});

	if (major === 6) return;
	test("a tool's context and description, and the reasoning setting, reach the provider", async () => {
		const policy = ({ tools, body, toolResults: [result] }) =>
			result
				? { text: `${tools[0].description}, ${result.text}, ${body.thinking.budget_tokens}` }
				: calling("greet", {});
		const printed = await withSimulator(
			{ policy },
			async (_, sim) => (await workplace(sim)).launch("context.js").printed,
		);
		expect(JSON.parse(printed)).toEqual({ reply: "Greets Ann, Hello Ann, 6400", warnings: [] });
	});
});
