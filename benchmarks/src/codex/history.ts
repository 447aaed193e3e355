import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bill, type Truth } from "../meter/history.js";
import { createRandom, type Random } from "../meter/random.js";
import { type Counts, Rollout } from "./rollout.js";

const SUBAGENTS = [
	["explorer", "gpt-5.4-mini"],
	["worker", "gpt-5.4"],
] as const;

interface History {
	folder: string;
	random: Random;
	truth: Truth;
	written: number;
}

/** Writes a seeded Codex home until it has `bytes`. Half its sessions are in the layout of 0.144, and half of 0.169. */
export function writeCodexHistory(folder: string, bytes: number, mainRequests?: number): Truth {
	const random = createRandom();
	const history: History = { folder, random, truth: new Map(), written: 0 };
	const clock = { now: Date.UTC(2026, 6, 1) };
	while (history.written < bytes) {
		const root = new Rollout({
			random,
			clock,
			paginated: random.below(2) === 0,
			cwd: `/src/service${random.below(12)}`,
		});
		writeThread(history, root, "main", "gpt-5.5", mainRequests ?? random.around(80, 1));
	}
	return history.truth;
}

function writeThread(history: History, rollout: Rollout, type: string, model: string, requests: number): void {
	const { below, around } = history.random;
	for (let request = 0; request < requests; request++) {
		if (request === 0 || (type === "main" && below(12) === 0)) rollout.startTurn(model);
		const counts: Counts = {
			fresh: around(1500, 1),
			cached: 15_000 + ((request * 896) % 140_000),
			output: around(300, 1),
		};
		bill(history.truth, type, {
			input_tokens: counts.fresh,
			cache_creation_input_tokens: 0,
			cache_read_input_tokens: counts.cached,
			output_tokens: counts.output,
		});
		const [role, childModel] = (type === "main" && below(16) === 0 && SUBAGENTS[below(SUBAGENTS.length)]) || [];
		if (role === undefined || childModel === undefined) rollout.runCommand(counts);
		else writeThread(history, rollout.spawn(counts, role, below(4) === 0), role, childModel, around(11, 0.6));
	}
	const file = Buffer.from(rollout.finish());
	const path = join(history.folder, rollout.path);
	mkdirSync(dirname(path), { recursive: true });
	writeFileSync(path, file);
	history.written += file.length;
}
