const BEAT_MS = 250;
const LONGEST_GAP_MS = 4000;

/**
 * Notices when this process was stopped or the machine slept, by a gap in a heartbeat. It reads the calendar's clock, as
 * the monotonic one sleeps too. Gives a function that ends the watch, and says whether there was such a gap.
 */
export function watchForSuspension(): () => boolean {
	let last = Date.now();
	let suspended = false;
	const beat = (): boolean => {
		suspended ||= Date.now() - last > LONGEST_GAP_MS;
		last = Date.now();
		return suspended;
	};
	const timer = setInterval(beat, BEAT_MS).unref();
	return () => {
		clearInterval(timer);
		return beat();
	};
}
