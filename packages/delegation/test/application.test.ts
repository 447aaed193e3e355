import { execFile } from "node:child_process";
import { appendFile, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { withSimulator } from "./support/simulator.js";

const PACKAGE = join(import.meta.dirname, "..");
const REPORT = { bugs: [{ file: "tax.js", problem: "It rounds twice" }] };

function review({ prompt, messages, toolResults }) {
	const result = toolResults.at(-1);
	if (prompt.includes("Check ")) return { text: JSON.stringify(messages).includes("round(round") ? "A bug." : "Fine." };
	if (result?.name === "fileTicket") return { text: JSON.stringify(REPORT) };
	if (result?.text.includes("A bug.")) return { toolCalls: [{ name: "fileTicket", input: { title: "Round once" } }] };
	const preload = [{ tool: "read", input: { name: "{item}" } }];
	const input = { agent_type: "reviewer", preload, goal: "Check {item}", items: ["cart.js", "tax.js"] };
	return { toolCalls: [{ name: "delegate_task", input }] };
}

test("the manual's application asks, and after a restart files its ticket and reports", async () => {
	const manual = await readFile(join(PACKAGE, "../../docs/engine/application.md"), "utf8");
	const [, program] = /```js\n(.*?)```/s.exec(manual);
	const home = await mkdtemp(join(tmpdir(), "fanmeter-application-"));
	onTestFinished(() => rm(home, { recursive: true }));
	const folder = join(home, "src");
	await mkdir(folder);
	await writeFile(join(folder, "cart.js"), "sum(prices)");
	await writeFile(join(folder, "tax.js"), "round(round(net) * rate)");
	await withSimulator({ policy: review }, async (_, sim) => {
		const env = { HOME: home, ANTHROPIC_API_KEY: "none", ANTHROPIC_BASE_URL: `${sim.url}/v1` };
		const args = ["--input-type=module", "--eval", program, "review.mjs", folder];
		const run = (...answers) => promisify(execFile)(process.execPath, [...args, ...answers], { cwd: PACKAGE, env });

		const [, answer] = /^File "Round once"\? Add (\S+=yes)/.exec((await run()).stdout);
		await expect(readFile(`${folder}.tickets.md`)).rejects.toThrow("ENOENT");
		await appendFile(`${folder}.review.jsonl`, '{"type":"warn');

		expect(JSON.parse((await run(answer)).stdout)).toEqual(REPORT);
		expect(JSON.parse((await run()).stdout)).toEqual(REPORT);
		expect(await readFile(`${folder}.tickets.md`, "utf8")).toBe("- Round once\n");
		expect(sim.ledger()).toHaveLength(5);
	});
});
