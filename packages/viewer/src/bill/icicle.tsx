import type { BillPart } from "@fanmeter/analysis";
import { formatPercent, formatUsd } from "@fanmeter/metering/figures";
import { sum } from "d3-array";
import type { CSSProperties, ReactNode } from "react";
import { percent } from "../charts/chart.js";
import { inertLine, lastFolder } from "../parts/text.js";
import { CAUSE_COLOURS, causeOf, nameTrail, type Trail } from "./parts.js";

const LEVELS = 3;
/** A smaller share would be under three pixels wide. */
const LEAST_SHARE = 0.003;

interface Props {
	bill: BillPart;
	chosen: Trail;
	onChoose?(trail: Trail): void;
}

/** Each part is as wide as its dollars, and stands above those that it is made of. The list below it has the same. */
export function Icicle({ bill, chosen, onChoose }: Props): ReactNode {
	const draw = (above: Trail): ReactNode => {
		const { parts } = above.at(-1) ?? bill;
		const whole = sum(parts, ({ cost_usd }) => Math.max(0, cost_usd));
		const drawn = parts.filter(({ cost_usd }) => cost_usd >= LEAST_SHARE * bill.cost_usd);
		if (drawn.length === 0 || above.length === LEVELS) return null;
		return (
			<div className="icicle-row">
				{drawn.map((part) => {
					const trail = [...above, part];
					const isAside = chosen.some((step, depth) => depth < trail.length && step !== trail[depth]);
					const figures = `${formatUsd(part.cost_usd)}, ${formatPercent(part.cost_usd / bill.cost_usd)}`;
					const style = { width: percent(part.cost_usd / whole), "--colour": CAUSE_COLOURS[causeOf(trail)] };
					return (
						<div key={nameTrail(trail)} style={style as CSSProperties}>
							{/* biome-ignore lint/a11y: the keyboard chooses a part in the list */}
							<span
								title={`${inertLine(part.label)}: ${figures}`}
								data-aside={isAside}
								onClick={onChoose && (() => onChoose(part === chosen.at(-1) ? above : trail))}
							>
								<bdi>{inertLine(part.is_file ? lastFolder(part.label) : part.label)}</bdi>
								{above.length === 0 && <small>{formatUsd(part.cost_usd)}</small>}
							</span>
							{draw(trail)}
						</div>
					);
				})}
			</div>
		);
	};
	return (
		<div className="icicle" data-live={onChoose !== undefined} aria-hidden>
			{draw([])}
		</div>
	);
}
