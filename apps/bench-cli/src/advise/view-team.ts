import { type Advice, type AdviceReport, type Person, roughPercent, roughTokens, roughUsd } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { formatUsd, shorten } from "@fanmeter/metering/figures";
import { commandLine } from "../experiment/command-line.js";
import { left, right } from "../output/columns.js";
import type { Block } from "../output/document.js";
import { heading, paragraph, type View } from "./blocks.js";

const PEOPLE_SHOWN = 6;
const NAME_WIDTH = 16;
const UNNAMED = "(no name)";

export function showTeam({ people, advice: all, says, target }: AdviceReport, view: View): Block[] {
	const shown = people.slice(0, view.top ?? (view.detailed ? Infinity : PEOPLE_SHOWN));
	const advice = target ? all.filter((_, at) => target.items.includes(at + 1)) : all;
	const byUser = groupBy(advice, ({ user }) => user);
	const rows = shown.map((person) => describePerson(person, byUser.get(person.user)?.[0]));
	if (people.length > shown.length) rows.push([`${people.length - shown.length} more`, ...Array(6).fill("")]);
	const columns = [
		...left("Person"),
		...right("Bill", "Starts at", "Replays", "+ estimates", "+ ceilings"),
		...left("First change"),
	];
	const user = people.find((person) => person.user !== null)?.user ?? "";
	const command =
		view.selection && `One person's changes: ${commandLine(["advise", ...view.selection, "--user", user])}`;
	return [
		heading("What each person can save"),
		{ kind: "table", columns, rows },
		paragraph(says.team, says.target ?? says.advice),
		...(view.detailed || target ? listChanges(advice) : []),
		...(command ? [{ kind: "paragraph", text: command } as const] : []),
	];
}

function describePerson({ user, cost_usd, floor_tokens, together }: Person, first: Advice | undefined): string[] {
	const shares = [together.saves_usd, together.estimate_usd, together.ceiling_usd].map((usd) =>
		roughPercent(cost_usd && usd / cost_usd),
	);
	const floor = floor_tokens === null ? "" : roughTokens(floor_tokens);
	return [shorten(user ?? UNNAMED, NAME_WIDTH), formatUsd(cost_usd), floor, ...shares, first?.code ?? "none"];
}

/** Each kind of change, added up over the people whom it suits. */
function listChanges(advice: Advice[]): Block[] {
	const kinds = groupBy(advice, ({ code, basis, change }) =>
		[code, change.lifetime ?? [], `(${basis})`].flat().join(" "),
	);
	const items = Array.from(kinds, ([kind, own]) => {
		const usd = own.reduce((sum, { saves_usd }) => sum + saves_usd, 0);
		return {
			lines: [`${kind}: ${roughUsd(usd)}, for ${[...new Set(own.map(({ user }) => user ?? UNNAMED))].join(", ")}.`],
		};
	});
	return items.length > 0 ? [{ kind: "entries", items }] : [];
}
