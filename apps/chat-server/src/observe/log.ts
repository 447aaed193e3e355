import { destination, type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on stderr. Stdout is kept for the sign-in link, which is a secret. */
export function createLog(level: string): Log {
	const serializers = { err: describeError };
	// A buffered log would retry its last lines for ever at exit, if its reader had gone.
	const stderr = destination({ dest: 2, sync: true });
	// A log on a full disk must not end the server, which /healthz can still speak for.
	stderr.on("error", () => {});
	return pino({ level, serializers, timestamp: pino.stdTimeFunctions.isoTime }, stderr);
}

/** Without its message, in which a database or a provider may quote what a user wrote. */
function describeError(error: unknown): object {
	if (!(error instanceof Error)) return { type: typeof error };
	const frames = (error.stack ?? "").split("\n").slice(error.message.split("\n").length);
	const code = "code" in error ? error.code : undefined;
	return { type: error.name, code, stack: frames.map((frame) => frame.trim()) };
}
