import { type Advice, type AdviceReport, describeSize, roughTokens, roughUsd } from "@fanmeter/analysis";
import { formatCount, plural, shortenIds } from "@fanmeter/metering/figures";
import type { Block } from "../output/document.js";
import { listApplyCommands } from "./apply-commands.js";
import { heading, openSession, paragraph, type View } from "./blocks.js";
import { chooseItem } from "./choose-item.js";

const CHANGES_SHOWN = 3;

export function showChanges(report: AdviceReport, view: View): Block[] {
	const { advice, taken, target, says, applied } = report;
	const count = view.top ?? (view.detailed ? Infinity : CHANGES_SHOWN);
	const shown = target ? advice.filter((_, at) => target.items.includes(at + 1)) : advice.slice(0, count);
	// The lines on an applied edit take the place of the evidence.
	const isBrief = !view.detailed && applied.length > 0;
	const commands = listApplyCommands(advice, view.selection);
	const items = shown.map((one) => {
		const command = commands[advice.indexOf(one)] ?? undefined;
		const lines = describeChange(one, report, view, isBrief);
		return { lines: view.detailed || !command ? [...lines, one.action] : lines, command };
	});
	const list: Block[] = items.length > 0 ? [{ kind: "entries", numbered: !target, items }] : [];
	if (target) return [heading("What to change"), paragraph(says.target), ...list];
	const [largest] = advice.slice(shown.length).sort((a, b) => b.saves_usd - a.saves_usd);
	const among = advice.length - shown.length > 1 ? `The largest of ${advice.length - shown.length} more` : "One more";
	const more = largest && `${among} is "${largest.title}": ${describeSize(largest)}.`;
	const made = view.detailed && taken.length > 0 && `Made already: ${taken.map(({ title }) => title).join("; ")}.`;
	const item = view.detailed ? chooseItem(advice) : null;
	const next = item !== null && `To test number ${item} on your own tasks, add --experiment DIR.`;
	return [heading("What to change"), ...list, paragraph(says.advice, more, made, next)];
}

function describeChange(one: Advice, { advice }: AdviceReport, view: View, isBrief: boolean): string[] {
	const { title, source, message } = one;
	const client = advice.some((other) => other.source !== source) ? ` (${source})` : "";
	return [
		`${title}${client}: ${describeSize(one)}.`,
		...(isBrief ? [] : [message]),
		...(view.detailed ? [...describeStretches(one, view), ...describeThresholds(one)] : []),
	];
}

function describeStretches({ stretches = [] }: Advice, view: View): string[] {
	const shortId = shortenIds(stretches.map(({ session_id }) => session_id));
	const lines = stretches.map(
		({ session_id, first_request, last_request, tokens, later_requests, saves_usd }) =>
			`${roughUsd(saves_usd)} in ${shortId(session_id)}: ${roughTokens(tokens)} tokens in requests ${first_request + 1} to ${last_request + 1}, carried through ${formatCount(later_requests)}.`,
	);
	const command = stretches[0] && openSession("view", shortId(stretches[0].session_id), view);
	return command ? [...lines, `To see the first: ${command}`] : lines;
}

function describeThresholds({ thresholds = [] }: Advice): string[] {
	const tried = thresholds.map(
		({ tokens, saves_usd, compactions }) =>
			`${formatCount(tokens / 1000)}K ${saves_usd < 0 ? "loses" : "saves"} ${roughUsd(Math.abs(saves_usd))} for ${plural(compactions, "compaction")}`,
	);
	return tried.length > 1 ? [`${tried.join("; ")}.`] : [];
}
