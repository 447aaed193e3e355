// One made-up transcript of Claude Code, billed as the API's cache would bill it. Every message id marks it as simulated.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { randomLcg } from "d3-random";

const CACHE_LIFETIME_MS = 300_000;
const BYTES_PER_TOKEN = 2.5;
const FILLER = "(made up) ";

export const random = randomLcg(7);
export const between = (low, high) => low + Math.floor(random() * (high - low + 1));
export const hex = (length) => Array.from({ length }, () => between(0, 15).toString(16)).join("");
export const textOf = (tokens) => FILLER.repeat(Math.ceil((tokens * BYTES_PER_TOKEN) / FILLER.length));

export class Transcript {
	rows = [];
	cached = 0;

	/** `tools` gives each one's tokens, and `system` those of the rest of the prefix. */
	constructor({ envelope, model, system, tools, time }) {
		const context = Object.values(tools).reduce((sum, tokens) => sum + tokens, system);
		Object.assign(this, { envelope, model, context, time, lastRequest: time });
		const shape = {
			system: [{ type: "text", text: textOf(system) }],
			tools: Object.entries(tools).map(([name, tokens]) => ({ name, description: textOf(tokens) })),
		};
		this.log("api-request-shape", { shape });
	}

	log(type, fields) {
		const { sessionId, agentId } = this.envelope;
		this.rows.push({
			type,
			sessionId,
			agentId,
			shapeHash: "0",
			timestamp: new Date(this.time).toISOString(),
			...fields,
		});
	}

	add(type, message, extra = {}) {
		const parentUuid = this.rows.findLast(({ uuid }) => uuid)?.uuid ?? null;
		const stamp = { uuid: hex(32), timestamp: new Date(this.time).toISOString() };
		this.rows.push({ parentUuid, type, message: { role: type, ...message }, ...extra, ...stamp, ...this.envelope });
	}

	ask(text) {
		this.add("user", { content: text });
		this.context += 20;
	}

	/** Returns the calls with their ids. */
	reply(calls, written, thinking = 0) {
		const read = this.time - this.lastRequest > CACHE_LIFETIME_MS ? 0 : this.cached;
		const usage = {
			input_tokens: 0,
			cache_creation_input_tokens: this.context - read,
			cache_read_input_tokens: read,
			output_tokens: written + thinking,
			output_tokens_details: { thinking_tokens: thinking },
		};
		const requestRef = hex(12);
		this.log("api-request", { id: requestRef, params: { output_config: { effort: "high" } } });
		this.lastRequest = this.time;
		this.time += 2500 + usage.output_tokens * 15;
		const uses = calls.map((call) => ({ type: "tool_use", id: `toolu_${hex(16)}`, ...call }));
		const [content, stop_reason] =
			uses.length > 0 ? [uses, "tool_use"] : [[{ type: "text", text: "Done." }], "end_turn"];
		this.add("assistant", { id: `msg_sim_${hex(16)}`, model: this.model, content, stop_reason, usage }, { requestRef });
		this.cached = this.context;
		this.context += usage.output_tokens;
		return uses;
	}

	hear(call, tokens, { is_error, ...extra } = {}) {
		this.time += between(100, 3000);
		this.add(
			"user",
			{ content: [{ type: "tool_result", tool_use_id: call.id, content: textOf(tokens), is_error }] },
			extra,
		);
		this.context += tokens;
	}

	save(path) {
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(path, this.rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
	}
}
