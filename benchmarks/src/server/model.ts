// The simulator, as a process of its own. It sends its address to its parent, and ends with it.
import { DEFAULT_PROFILE, startSimulator } from "@fanmeter/simulator";
import { chatPolicy } from "../../../apps/chat-server/src/agent/chat-policy.js";
import { clockMs, STAMP_CHARS } from "./load.js";

const speed = Number(process.argv[2]);
const profile = { ...DEFAULT_PROFILE, noise: 0, promptTokensPerSecond: Infinity };

/** Each chunk holds the time at which it is due to leave, so a model that a busy machine holds up hides no delay. */
function stampChunks(chunks: number): string {
	const start = clockMs();
	return Array.from({ length: chunks }, (_, index) => {
		const tokens = ((index + 1) * STAMP_CHARS) / profile.bytesPerToken;
		const seconds = profile.firstTokenSeconds + tokens / profile.outputTokensPerSecond;
		return `@${(start + (1000 * seconds) / speed).toFixed(1)}`.padEnd(STAMP_CHARS);
	}).join("");
}

const { url } = await startSimulator({
	speed,
	profile,
	policy(request) {
		if (request.toolResults.length > 0) return { text: "All four tasks are done." };
		const chunks = /^\[chunks (\d+)\]$/.exec(request.prompt)?.[1];
		return chunks ? { text: stampChunks(Number(chunks)) } : chatPolicy(request);
	},
});
process.send?.(url);
process.on("disconnect", () => process.exit());
