/** A thread takes about as long to start as this much takes to read. */
const BYTES_TO_START = 24e6;
/** V8 compiles a new thread's code on a second core. Where none is spare, that takes as long as this much does to read. */
const BYTES_TO_COMPILE = 1200e6;
const MAX_THREADS = 8;

/** How many threads finish so much work soonest. */
export function countThreads(bytes: number, cores: number): number {
	const withSpareCore = Math.min(cores / 2, 1 + bytes / BYTES_TO_START);
	return Math.floor(Math.min(MAX_THREADS, cores, Math.max(withSpareCore, 1 + bytes / BYTES_TO_COMPILE)));
}
