import type { Random } from "../meter/random.js";

export interface Counts {
	fresh: number;
	cached: number;
	output: number;
}

interface Setting {
	random: Random;
	clock: { now: number };
	/** The layout of 0.169, which numbers its rows, and writes usage and commands twice. */
	paginated: boolean;
	cwd: string;
}

interface Row {
	type: string;
	payload: Record<string, unknown>;
}

const INSTRUCTIONS = "Work in the user's repository, and say what you changed.\n".repeat(330);
const CIPHER = Buffer.from(INSTRUCTIONS).toString("base64url");
const LIMIT = { used_percent: 12, window_minutes: 300, resets_at: 1_782_900_000 };

/** One thread's file, row by row as Codex writes it. */
export class Rollout {
	readonly path: string;
	readonly #setting: Setting;
	readonly #id: string;
	readonly #rows: Row[] = [];
	readonly #lines: string[] = [];
	#turn: string | null = null;
	#total: Counts = { fresh: 0, cached: 0, output: 0 };

	constructor(setting: Setting, origin: object = { source: "cli" }) {
		this.#setting = setting;
		this.#id = this.#makeId();
		const timestamp = new Date(setting.clock.now).toISOString();
		const name = `rollout-${timestamp.slice(0, 19).replaceAll(":", "-")}-${this.#id}.jsonl`;
		this.path = `sessions/${timestamp.slice(0, 10).replaceAll("-", "/")}/${name}`;
		const meta = { id: this.#id, timestamp, cwd: setting.cwd, cli_version: setting.paginated ? "0.169.0" : "0.144.6" };
		this.#add("session_meta", {
			...meta,
			...origin,
			model_provider: "openai",
			base_instructions: { text: INSTRUCTIONS },
		});
	}

	startTurn(model: string): void {
		this.#endTurn();
		this.#wait(20_000);
		const [turn_id, text] = [this.#makeId(), this.#setting.random.text(200)];
		this.#turn = turn_id;
		this.#add("event_msg", { type: "task_started", turn_id, model_context_window: 258_400 });
		this.#add("turn_context", {
			turn_id,
			cwd: this.#setting.cwd,
			approval_policy: "on-request",
			model,
			effort: "high",
		});
		this.#add("response_item", { type: "message", role: "user", content: [{ type: "input_text", text }] });
		this.#tell({ type: "user_message", message: text }, { type: "UserMessage", content: [{ type: "text", text }] });
	}

	runCommand(counts: Counts): void {
		const { text } = this.#setting.random;
		const [cmd, output] = [text(150), text(1600)];
		const call_id = this.#reply(counts, "exec_command", { cmd });
		this.#wait(300);
		this.#tell(null, {
			type: "CommandExecution",
			id: call_id,
			command: ["bash", "-lc", cmd],
			aggregated_output: output,
		});
		this.#answer(counts, call_id, `Wall time: 0.3 seconds\nProcess exited with code 0\nOutput:\n${output}`);
	}

	/** A child that inherits begins with its parent's messages and counts, under its own time. */
	spawn(counts: Counts, role: string, inherits: boolean): Rollout {
		const call_id = this.#reply(counts, "spawn_agent", { agent_type: role, message: this.#setting.random.text(400) });
		const copied = inherits ? this.#rows.filter(({ payload }) => !/call|reasoning|item_/.test(`${payload.type}`)) : [];
		const child = new Rollout(this.#setting, {
			source: { subagent: { thread_spawn: { parent_thread_id: this.#id, depth: 1, agent_role: role } } },
			forked_from_id: inherits ? this.#id : undefined,
			subagent_history_start_ordinal: inherits && this.#setting.paginated ? copied.length + 1 : undefined,
		});
		for (const { type, payload } of copied) child.#add(type, payload);
		if (inherits) child.#total = this.#total;
		this.#answer(counts, call_id, JSON.stringify({ agent_id: child.#id }));
		return child;
	}

	finish(): string {
		this.#endTurn();
		return `${this.#lines.join("\n")}\n`;
	}

	#reply(counts: Counts, name: string, input: object): string {
		const { around, below, hex, text } = this.#setting.random;
		this.#wait(4000);
		this.#add("response_item", {
			type: "reasoning",
			summary: [],
			encrypted_content: CIPHER.slice(0, around(1200, 0.7)),
		});
		if (below(2) === 0) {
			const message = text(200);
			this.#tell(
				{ type: "agent_message", message },
				{ type: "AgentMessage", content: [{ type: "Text", text: message }] },
			);
			this.#add("response_item", {
				type: "message",
				role: "assistant",
				content: [{ type: "output_text", text: message }],
			});
		}
		const call_id = `call_${hex(24)}`;
		this.#add("response_item", { type: "function_call", name, arguments: JSON.stringify(input), call_id });
		if (!this.#setting.paginated) return call_id;
		const ids = { thread_id: this.#id, turn_id: this.#turn, response_id: `resp_${hex(24)}` };
		const sum = describeUsage(addCounts(this.#total, counts));
		this.#add("token_usage_record", {
			...ids,
			usage: describeUsage(counts),
			turn_token_usage: sum,
			thread_token_usage: sum,
		});
		return call_id;
	}

	#answer(counts: Counts, call_id: string, output: string): void {
		this.#add("response_item", { type: "function_call_output", call_id, output });
		this.#total = addCounts(this.#total, counts);
		const info = { total_token_usage: describeUsage(this.#total), last_token_usage: describeUsage(counts) };
		this.#add("event_msg", {
			type: "token_count",
			info,
			rate_limits: { limit_id: "codex", primary: LIMIT, secondary: LIMIT },
		});
	}

	#endTurn(): void {
		if (this.#turn !== null)
			this.#add("event_msg", { type: "task_complete", turn_id: this.#turn, last_agent_message: "Done." });
	}

	#tell(event: Row["payload"] | null, item: object): void {
		const completed = { type: "item_completed", thread_id: this.#id, turn_id: this.#turn, item };
		const payload = this.#setting.paginated ? completed : event;
		if (payload !== null) this.#add("event_msg", payload);
	}

	#add(type: string, payload: Row["payload"]): void {
		const { clock, paginated } = this.#setting;
		const ordinal = paginated ? this.#lines.length : undefined;
		this.#rows.push({ type, payload });
		this.#lines.push(JSON.stringify({ timestamp: new Date(clock.now).toISOString(), ordinal, type, payload }));
	}

	#wait(median: number): void {
		this.#setting.clock.now += 1000 + this.#setting.random.around(median, 1);
	}

	/** A UUID of version 7. */
	#makeId(): string {
		const { clock, random } = this.#setting;
		const time = clock.now.toString(16).padStart(12, "0");
		return `${time.slice(0, 8)}-${time.slice(8)}-7${random.hex(3)}-8${random.hex(3)}-${random.hex(12)}`;
	}
}

function addCounts(one: Counts, other: Counts): Counts {
	return { fresh: one.fresh + other.fresh, cached: one.cached + other.cached, output: one.output + other.output };
}

function describeUsage({ fresh, cached, output }: Counts): object {
	return {
		input_tokens: fresh + cached,
		cached_input_tokens: cached,
		output_tokens: output,
		reasoning_output_tokens: 0,
		total_tokens: fresh + cached + output,
	};
}
