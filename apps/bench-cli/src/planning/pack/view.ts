import { formatCount, formatUsd, plural } from "@fanmeter/metering/figures";
import type { ContextPack } from "@fanmeter/planner";
import type { Block } from "../../output/document.js";
import { paragraph, table } from "../print.js";

export interface PackResult extends Omit<ContextPack, "text"> {
	written_to: string | null;
}

const MAX_ROWS = 30;

const STATUS = {
	packed: "yes",
	edited: "no: edited in the run",
	"no-saving": "no: too few need it",
	"over-budget": "no: over the budget",
	"no-text": "no: its text is not at hand",
};

export function viewPack(pack: PackResult): Block[] {
	if (pack.subagents === 0) return [paragraph("These runs have no subagents, so there is nothing to pack.")];
	if (pack.files.length === 0) {
		return [
			paragraph(
				`Among ${plural(pack.subagents, "subagent")}, no siblings read the same thing, so there is nothing to pack.`,
			),
		];
	}
	const rows = pack.files.map((file) => [
		file.path,
		formatCount(file.tokens),
		`${file.readers} of ${file.siblings}`,
		file.saving_usd === null ? "unpriced" : formatUsd(file.saving_usd),
		STATUS[file.status],
	]);
	return [
		paragraph(headline(pack)),
		table(["Read by several siblings", ">Tokens", ">Readers", ">Saving", "In the pack"], rows.slice(0, MAX_ROWS)),
		...(rows.length > MAX_ROWS ? [paragraph(`And ${rows.length - MAX_ROWS} more, which --json lists.`)] : []),
	];
}

function headline({ tokens, repeated_tokens, saving_usd, written_to }: PackResult): string {
	if (tokens === 0) return "Nothing that siblings read again is worth packing within the budget, so there is no pack.";
	const saving = saving_usd === null ? "" : ` and, by estimate, ${formatUsd(saving_usd)}`;
	const where = written_to === null ? "Write it with --out FILE." : `It is in ${written_to}.`;
	return `A shared pack of ${formatCount(tokens)} tokens would have saved ${formatCount(repeated_tokens)} tokens of repeated reading${saving}. ${where}`;
}
