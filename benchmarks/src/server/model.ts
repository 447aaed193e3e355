// The simulator, as a process of its own. It sends its address to its parent, and ends with it.
import { ServerResponse } from "node:http";
import { startSimulator } from "@fanmeter/simulator";
import { chatPolicy } from "../../../apps/chat-server/src/agent/chat-policy.js";

/** As long as one of the simulator's chunks, so that each chunk is one blank. */
const BLANK = "@".repeat(24);

// Each blank becomes the time at which it left, so that a client can tell how long the chunk took to reach it.
const { write } = ServerResponse.prototype;
ServerResponse.prototype.write = function (this: ServerResponse, chunk: string): boolean {
	return Reflect.apply(write, this, [chunk.replace(BLANK, () => `@${process.hrtime.bigint()}`.padEnd(BLANK.length))]);
};

const { url } = await startSimulator({
	speed: Number(process.argv[2]),
	policy(request) {
		if (request.toolResults.length > 0) return { text: "All four tasks are done." };
		const chunks = /^\[chunks (\d+)\]$/.exec(request.prompt)?.[1];
		return chunks ? { text: BLANK.repeat(Number(chunks)) } : chatPolicy(request);
	},
});
process.send?.(url);
process.on("disconnect", () => process.exit());
