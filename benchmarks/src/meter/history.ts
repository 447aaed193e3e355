import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createRandom } from "./random.js";

export interface Totals {
	messages: number;
	input_tokens: number;
	cache_creation_input_tokens: number;
	cache_read_input_tokens: number;
	output_tokens: number;
}

/** What the generator billed, by agent type. */
export type Truth = Map<string, Totals>;

const SUBAGENTS = [
	["Explore", "claude-haiku-4-5-20251001"],
	["general-purpose", "claude-sonnet-4-6"],
	["Plan", "claude-opus-4-6"],
] as const;

/** Writes a seeded history in the layout of Claude Code 2.1, until it has `bytes`. */
export function writeHistory(
	folder: string,
	bytes: number,
	mainTurns?: number,
): { truth: Truth; transcript: string; bytes: number } {
	const { below, around, hex, text } = createRandom();
	const uuid = (): string => [8, 4, 4, 4, 12].map(hex).join("-");
	const truth: Truth = new Map();
	let [written, clock, transcript] = [0, Date.UTC(2026, 6, 1), ""];

	function writeThread(path: string, envelope: object, type: string, model: string, turns: number): object {
		const lines: string[] = [];
		let parentUuid: string | null = null;
		const add = (head: object, tail: object = {}): void => {
			clock += around(4000, 1);
			const stamp = { uuid: uuid(), timestamp: new Date(clock).toISOString() };
			const row = {
				parentUuid,
				isSidechain: type !== "main",
				...head,
				...stamp,
				...tail,
				userType: "external",
				...envelope,
			};
			lines.push(JSON.stringify({ ...row, version: "2.1.229", gitBranch: "main" }));
			parentUuid = stamp.uuid;
		};
		add({ type: "user", message: { role: "user", content: text(200) } });
		let lastUsage = {};
		for (let turn = 0; turn < turns; turn++) {
			const counts = {
				input_tokens: 1 + below(9),
				cache_creation_input_tokens: around(1500, 1),
				cache_read_input_tokens: 15_000 + ((turn * 900) % 140_000),
				output_tokens: around(300, 1),
			};
			bill(truth, type, counts);
			const hour = type === "main" ? counts.cache_creation_input_tokens : 0;
			const split = {
				ephemeral_5m_input_tokens: counts.cache_creation_input_tokens - hour,
				ephemeral_1h_input_tokens: hour,
			};
			const usage = { ...counts, cache_creation: split, service_tier: "standard" };
			lastUsage = usage;
			const child = type === "main" && below(16) === 0 ? SUBAGENTS[below(SUBAGENTS.length)] : undefined;
			const input = child ? { prompt: text(400), subagent_type: child[0] } : { command: text(150) };
			const call = { type: "tool_use", id: `toolu_${hex(24)}`, name: child ? "Agent" : "Bash", input };
			const reply = { model, id: `msg_${hex(24)}`, type: "message", role: "assistant" };
			const after = { requestId: `req_${hex(24)}`, type: "assistant" };
			if (below(2) === 0) {
				const content = [{ type: "text", text: text(200) }];
				add({ message: { ...reply, content, stop_reason: null, usage: { ...usage, output_tokens: 2 } }, ...after });
			}
			add({ message: { ...reply, content: [call], stop_reason: "tool_use", usage }, ...after });

			const stdout = text(800);
			let toolUseResult: object = { stdout, stderr: "", interrupted: false };
			if (child) {
				const agentId = `a${hex(16)}`;
				const stem = join(path.slice(0, -".jsonl".length), "subagents", `agent-${agentId}`);
				const last = writeThread(`${stem}.jsonl`, { ...envelope, agentId }, child[0], child[1], around(11, 0.6));
				writeFileSync(`${stem}.meta.json`, JSON.stringify({ agentType: child[0], toolUseId: call.id }));
				toolUseResult = { status: "completed", agentId, content: [{ type: "text", text: stdout }], usage: last };
			}
			const result = { tool_use_id: call.id, type: "tool_result", content: stdout };
			add({ type: "user", message: { role: "user", content: [result] } }, { toolUseResult });
		}
		const file = Buffer.from(`${lines.join("\n")}\n`);
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(path, file);
		written += file.length;
		return lastUsage;
	}

	while (written < bytes) {
		const [project, sessionId] = [`service${below(12)}`, uuid()];
		transcript = join(folder, "projects", `-src-${project}`, `${sessionId}.jsonl`);
		writeThread(
			transcript,
			{ cwd: `/src/${project}`, sessionId },
			"main",
			"claude-opus-4-6",
			mainTurns ?? around(80, 1),
		);
	}
	return { truth, transcript, bytes: written };
}

export function bill(truth: Truth, type: string, counts: Omit<Totals, "messages">): void {
	const sum = truth.get(type);
	truth.set(type, {
		messages: (sum?.messages ?? 0) + 1,
		input_tokens: (sum?.input_tokens ?? 0) + counts.input_tokens,
		cache_creation_input_tokens: (sum?.cache_creation_input_tokens ?? 0) + counts.cache_creation_input_tokens,
		cache_read_input_tokens: (sum?.cache_read_input_tokens ?? 0) + counts.cache_read_input_tokens,
		output_tokens: (sum?.output_tokens ?? 0) + counts.output_tokens,
	});
}
