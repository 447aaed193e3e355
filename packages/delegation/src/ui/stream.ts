import type { RunEvent } from "@fanmeter/events";
import type { Run, RunResult, RunSummary } from "../setup/result.js";
import type { Chunk } from "./chunks.js";
import { MessageWriter } from "./message-writer.js";

export interface UIStreamOptions<Result = RunResult> {
	/** The events that the run was resumed from. The message is then sent whole under the same id, unless the page has answered its approvals. */
	resumeFrom?: readonly RunEvent[];
	/** What the page is told of a failed run. By default nothing of the cause, which may name a provider's account. */
	onError?: (result: Result) => string;
}

/**
 * A run as the AI SDK's `useChat` reads it: pass it to `createUIMessageStreamResponse`. It is the run's one reader.
 * Cancelling the stream does not stop the run. The run's `signal` does.
 */
export function toUIMessageStream<Result extends RunSummary>(
	run: Run<Result>,
	options: UIStreamOptions<Result> = {},
): ReadableStream<Chunk> {
	const chunks = listChunks(run, options);
	return new ReadableStream({
		async pull(controller) {
			const { done, value } = await chunks.next();
			if (done) controller.close();
			else controller.enqueue(value);
		},
		// Not awaited, since the generator takes it only after the run's next event.
		cancel: () => void chunks.return(undefined),
	});
}

async function* listChunks<Result extends RunSummary>(
	run: Run<Result>,
	options: UIStreamOptions<Result>,
): AsyncGenerator<Chunk> {
	const { resumeFrom = [], onError = () => "The run failed." } = options;
	const writer = new MessageWriter();
	const earlier = resumeFrom.flatMap((event) => [...writer.write(event)]);
	// A page that has answered approvals holds the message so far, and adds to it unless it is given another id.
	if (run.continuesReply) writer.skipToAnswers();
	let hasStarted = false;
	function* start(messageId: string): Generator<Chunk> {
		if (hasStarted) return;
		hasStarted = true;
		yield* run.continuesReply ? [{ type: "start" } as const] : [{ type: "start", messageId } as const, ...earlier];
	}
	for await (const event of run) {
		yield* start(event.run_id);
		yield* writer.write(event);
	}
	const result = await run.result;
	yield* start(result.runId);
	if (result.journalError) yield* writer.askPage();
	yield* writer.close();
	const { runId, status, costUsd, usage, exact } = result;
	yield { type: "message-metadata", messageMetadata: { runId, status, costUsd, usage, exact } };
	if (writer.awaitsApproval && result.journalError) yield { type: "finish", finishReason: "tool-calls" };
	else if (status === "failed") yield { type: "error", errorText: onError(result) };
	else if (status === "cancelled") yield { type: "abort" };
	else yield { type: "finish", finishReason: status === "limit" ? "length" : "stop" };
}
