import { LIFETIME_MS } from "@fanmeter/metering";
import { plural } from "@fanmeter/metering/figures";
import { keptFloor } from "../delegation/rebill.js";
import { roughTokens } from "../words/figures.js";
import type { Request } from "./packed.js";
import { addedRequest, billRequests, HIT, resize } from "./requests.js";
import type { Habits, Replay } from "./types.js";

/** No cache outlasts it, and a person knows when they are leaving for so long. */
export const LONG_PAUSE_SECONDS = LIFETIME_MS["1h"] / 1000;
/** A context this near the size at which it really compacted would have compacted too. */
const NEARLY = 0.98;
/** The output of a request that only asks for files. */
export const CALL_TOKENS = 150;

/**
 * Moves a changed thread's compactions to where they would fall. A context that a change made smaller compacts later,
 * and so gives some of the saving back. Returns how many compactions that adds.
 *
 * A compaction that falls away earns nothing, unless the replay is `undoing` a change. Either way errs against the change.
 */
export function compactAgain(replay: Replay, undoing: boolean): number {
	const { history, caution, scale, limit, pauseLimit } = replay;
	if (limit === Infinity && pauseLimit === Infinity && !replay.requests.some(({ forcedAt }) => forcedAt > 0)) return 0;
	const habit = history.habits.compaction;
	const floor = keptFloor(replay.requests[0]?.prompt ?? 0, scale);
	const kept = Math.round(floor + habit.kept * scale);
	const readAgain = Math.round(habit.readAgain * scale * caution);
	const requests: Request[] = [];
	/** How much larger the context is than it was, and the size at which a compaction that was put off is due. */
	let [offset, due] = [0, Infinity];
	let added = 0;
	const putOff: Request[] = [];
	for (const request of replay.requests) {
		const last = requests[requests.length - 1];
		if (last && last.prompt < NEARLY * request.forcedAt * scale) {
			putOff.push(addedRequest(request, last.prompt, 0));
			due = request.forcedAt * scale;
			offset = last.prompt + last.output - request.prompt - (undoing ? readAgain : 0);
			request.restarts = false;
			if (request.gap <= LONG_PAUSE_SECONDS && request.terms.caching !== "off") request.read = HIT;
			else request.read = Math.min(request.read, floor);
		} else if (request.restarts) [offset, due] = [0, Infinity];
		const prompt = Math.max(1, request.prompt + offset);
		const isPause = last && request.gap > LONG_PAUSE_SECONDS && last.prompt > pauseLimit;
		if (!last || request.restarts || last.prompt <= kept + readAgain || (prompt <= Math.min(limit, due) && !isPause)) {
			resize(request, prompt, floor);
			requests.push(request);
			continue;
		}
		// One that was put off has been paid for, and the reading that followed it is in the record.
		const isNew = putOff.pop() === undefined;
		const restarted = kept + Math.max(0, prompt - last.prompt);
		const size = restarted + (isNew ? readAgain : 0);
		if (isNew) {
			// Before a pause the cache is still warm. At any other time it is as the request found it.
			const summary = addedRequest(request, last.prompt, Math.round(habit.summary * caution));
			if (!isPause && request.missed === "expired") summary.read = request.read;
			requests.push(summary);
			if (request.counts) added++;
		}
		const rereads = isNew ? Math.round(habit.requests * caution) : 0;
		const first = requests.length;
		for (let done = 0; done < rereads; done++)
			requests.push(addedRequest(request, Math.round(restarted + (readAgain * done) / rereads), CALL_TOKENS));
		requests.push(addedRequest(request, size, request.output));
		(requests[first] as Request).read = 0;
		[offset, due] = [size - request.prompt, Infinity];
	}
	if (undoing) for (const summary of putOff) replay.asideUsd -= summaryUsd(replay, summary);
	replay.requests = requests;
	return added - putOff.filter(({ counts }) => counts).length;
}

/** What it costs to compact straight after a request. */
export function summaryUsd({ history }: Replay, after: Request): number {
	const summary = addedRequest(after, after.prompt, history.habits.compaction.summary);
	return billRequests([summary], history.pricer, after.prompt);
}

export function describeCompaction({ own, kept, readAgain }: Habits["compaction"]): string {
	const basis =
		own > 0 ? `as in your own ${plural(own, "compaction")}` : "by default, since you have too few of your own";
	return `Each is charged ${roughTokens(kept)} tokens kept and ${roughTokens(readAgain)} read again, ${basis}.`;
}
