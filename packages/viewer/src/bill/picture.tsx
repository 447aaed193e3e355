import { type BillPart, CAUSE_MEANINGS } from "@fanmeter/analysis";
import { formatCompact, formatPercent, formatUsd, plural } from "@fanmeter/metering/figures";
import { Fragment, type ReactNode } from "react";
import { Chart } from "../charts/chart.js";
import { Fold } from "../parts/fold.js";
import { useOnPaper } from "../parts/paper.js";
import { inertLine } from "../parts/text.js";
import { Icicle } from "./icicle.js";
import { CAUSE_COLOURS, causeOf, followTrail, labelPart, nameTrail, type Trail } from "./parts.js";

/** The part of a bill that the reader has chosen, by the name of its trail. */
export interface Choice {
	part: string | undefined;
	choose(part: string): void;
}

interface Props {
	bill: BillPart;
	simulated: boolean;
	/** Without it, every part unfolds where it stands. */
	choice?: Choice;
	/** Draws what lies behind a part, such as its sessions. */
	behind?(trail: Trail): ReactNode;
}

/** A bill from its causes down to files and commands. */
export function BillPicture({ bill, simulated, choice, behind }: Props): ReactNode {
	const live = useOnPaper() ? undefined : choice;
	const trail = followTrail(bill, live?.part);
	const choose = live && ((next: Trail) => live.choose(nameTrail(next)));
	return (
		<>
			<Chart simulated={simulated}>
				<Icicle bill={bill} chosen={trail} onChoose={choose} />
			</Chart>
			{choose ? (
				<div className="bill-columns">
					<PartChooser bill={bill} trail={trail} choose={choose} />
					{behind && <div key={nameTrail(trail)}>{behind(trail)}</div>}
				</div>
			) : (
				<PartFolds bill={bill} above={[]} behind={behind} />
			)}
		</>
	);
}

/** Lists the chosen part's own parts or, where it has none, its siblings. */
function PartChooser({ bill, trail, choose }: { bill: BillPart; trail: Trail; choose(trail: Trail): void }): ReactNode {
	const above = trail.at(-1)?.parts.length === 0 ? trail.slice(0, -1) : trail;
	return (
		<div>
			<p className="bill-trail">
				{[bill, ...above].map((part, depth) => (
					<button
						key={nameTrail(above.slice(0, depth))}
						type="button"
						aria-current={depth === trail.length}
						onClick={() => choose(above.slice(0, depth))}
					>
						{depth === 0 ? "All causes" : labelPart(part)}
					</button>
				))}
			</p>
			{(above.at(-1) ?? bill).parts.map((part) => (
				<button
					key={nameTrail([part])}
					type="button"
					className="bill-part"
					aria-pressed={part === trail.at(-1)}
					onClick={() => choose([...above, part])}
				>
					<PartCells bill={bill} trail={[...above, part]} />
				</button>
			))}
		</div>
	);
}

function PartFolds({ bill, above, behind }: Pick<Props, "bill" | "behind"> & { above: Trail }): ReactNode {
	return (above.at(-1) ?? bill).parts.map((part) => {
		const trail = [...above, part];
		const cells = (
			<span className="bill-part">
				<PartCells bill={bill} trail={trail} />
			</span>
		);
		const more = behind?.(trail);
		if (part.parts.length === 0 && !more) return <Fragment key={nameTrail(trail)}>{cells}</Fragment>;
		return (
			<Fold key={nameTrail(trail)} name={nameTrail(trail)} summary={cells}>
				{() => (
					<div className="bill-inside">
						<PartFolds bill={bill} above={trail} behind={behind} />
						{more}
					</div>
				)}
			</Fold>
		);
	});
}

function PartCells({ bill, trail }: { bill: BillPart; trail: Trail }): ReactNode {
	const [part, cause] = [trail.at(-1) as BillPart, causeOf(trail)];
	const calls = cause === "result" && `${plural(Math.ceil(part.calls - 1e-6), "call")}, `;
	const size = part.tokens > 0 ? `${calls || ""}${formatCompact(part.tokens)} tokens` : "";
	const remark = trail.length === 1 ? CAUSE_MEANINGS[cause] : size;
	return (
		<>
			<i style={{ background: CAUSE_COLOURS[cause] }} />
			<span className="bill-name" title={`${inertLine(part.label)}: ${remark}`}>
				<bdi>{labelPart(part)}</bdi> <span className="aside">{remark}</span>
			</span>
			<span className="right">{formatUsd(part.cost_usd)}</span>
			<span className="right aside">{formatPercent(part.cost_usd / bill.cost_usd)}</span>
		</>
	);
}
