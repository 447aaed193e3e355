import type { RunEvent } from "@fanmeter/events";
import { formatUsd, plural } from "@fanmeter/metering/figures";
import type { ServerContext } from "@modelcontextprotocol/server";

/** Tells a client that asked for progress of each reply and each finished task. */
export function reportProgress({ _meta, notify }: ServerContext["mcpReq"], tasks: number): (event: RunEvent) => void {
	const progressToken = _meta?.progressToken;
	let [progress, done, usd] = [0, 0, 0];
	return (event) => {
		if (event.type === "request.finished") usd += event.record.cost_usd ?? 0;
		else if (event.type === "agent.finished" && done < tasks) done += 1;
		else return;
		if (progressToken === undefined) return;
		progress += 1;
		const message = `${done} of ${plural(tasks, "task")} done, ${formatUsd(usd)} so far`;
		// A client that has left hears nothing more, and its run is being stopped.
		notify({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(() => {});
	};
}
