import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { findWindow } from "../../replay/window.js";
import { total } from "../../sums.js";
import { roughPercent } from "../../words/figures.js";
import { dearestGroup, FEWEST_CASES, groupByType, listTerms } from "../evidence.js";
import { findCheaperModel } from "../models.js";
import type { PackedThread } from "../packed.js";
import type { ChangeKind } from "../types.js";
import { MAIN_MODEL } from "./main-model.js";

export const CHEAPER_MODEL: ChangeKind = {
	...MAIN_MODEL,
	propose: (history) =>
		groupByType(history).flatMap(([agent_type, all]) => {
			const [used] = dearestGroup(listTerms(all, history), ({ model }) => model) ?? [];
			const model = used && findCheaperModel(used, history.pricer);
			if (!model) return [];
			const change: Change = { code: "cheaper-model", scope: { agent_type }, model, was: [used] };
			const threads = all.filter((thread) => alters(thread, change));
			if (threads.length < FEWEST_CASES) return [];
			const { saves_usd } = history.replay([change]);
			const less = roughPercent(saves_usd / total(listTerms(threads, history), ({ usd }) => usd));
			const message = `The same work of ${plural(threads.length, "subagent")} would cost ${less} less, if it does that work as well.`;
			return { change, basis: "ceiling", saves_usd, title: `Try ${agent_type} on ${model}`, message };
		}),
	alters,
};

/** A fork reads its parent's cache, which another model cannot. */
function alters(thread: PackedThread, change: Change): boolean {
	return !thread.forked && MAIN_MODEL.alters(thread, change) && thread.peak <= findWindow(change.model as string);
}
