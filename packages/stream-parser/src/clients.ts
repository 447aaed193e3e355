import { SOURCES } from "./sources/sources.js";

/** Whether a session's source is a client, and not the engine or another application. */
export function isClient(source: string | null | undefined): boolean {
	return SOURCES.some(({ name }) => name === source);
}

/** Spans may tell of a client's session too. The engine and the recorder write each of their runs in one place alone. */
export function mayBeClients(source: string | null | undefined): boolean {
	return source === "otlp" || isClient(source);
}
