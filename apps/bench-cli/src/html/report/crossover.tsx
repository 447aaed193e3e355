import type { Report } from "@fanmeter/experiment/report";
import { armName, type CrossoverResult, formatRatio, SIZE_UNITS } from "@fanmeter/experiment/report";
import {
	Chart,
	Dot,
	INK,
	logAxis,
	Note,
	Plot,
	type Point,
	REST,
	Section,
	Shape,
	seriesColour,
} from "@fanmeter/viewer/pages";
import type { ReactNode } from "react";
import { ratioComparisons, sizeTable } from "../../report/tables.js";
import { ratioAxis } from "./ratios.js";
import { ReportTable } from "./table.js";

export function crossoverSection(crossover: CrossoverResult, report: Report): ReactNode {
	const { variable, samples, curve, range, found } = crossover;
	const unit = SIZE_UNITS[variable];
	const colour = seriesColour(0);
	const [treatment, baseline] = [armName(crossover.treatment), armName(crossover.baseline)];
	const crossing = crossover[variable];
	const x = { ...logAxis([range[0] / 1.05, range[1] * 1.05], roundSizes(range), String), title: `Unit size (${unit})` };
	const y = ratioAxis([...samples, ...curve].map(({ ratio }) => ratio));
	const follow = (edge: "low" | "ratio" | "high"): Point[] =>
		curve.map((point) => ({ x: x.at(point.size), y: y.at(point[edge]) }));
	const upright = (size: number): Point[] => [0, 1].map((edge) => ({ x: x.at(size), y: edge }));
	return (
		<Section
			title="The crossover"
			note={`Each dot is one round's wall clock, ${treatment} over ${baseline}, so ${treatment} is faster below the line at 1. The curve is the fit, with its 95% band.`}
		>
			<Chart
				simulated={report.simulated}
				table={() => <ReportTable of={sizeTable(ratioComparisons(report), crossover)} />}
			>
				<Plot label="The wall-clock ratio against unit size, with the fitted curve and its band" x={x} y={y}>
					{found && (
						<Shape
							kind="band"
							colour={REST}
							points={[...upright(crossover.low ?? range[0]), ...upright(crossover.high ?? range[1]).reverse()]}
						/>
					)}
					<Shape kind="band" colour={colour} points={[...follow("low"), ...follow("high").reverse()]} />
					<Shape kind="rule" colour={INK} points={[0, 1].map((edge) => ({ x: edge, y: y.at(1) }))} />
					<Shape kind="line" colour={colour} points={follow("ratio")} />
					{samples.map(({ size, ratio }, index) => (
						<Dot
							// biome-ignore lint/suspicious/noArrayIndexKey: the page is drawn once
							key={index}
							x={x.at(size)}
							y={y.at(ratio)}
							colour={colour}
							title={`${size} ${unit}: ${formatRatio(ratio)}×`}
						/>
					))}
					{found && crossing != null && (
						<>
							<Shape kind="dashed" colour={INK} points={upright(crossing)} />
							<Note x={x.at(crossing)} y={1}>{`${crossing} ${unit}`}</Note>
						</>
					)}
				</Plot>
			</Chart>
		</Section>
	);
}

/** 1, 2 and 5 times each power of ten, or the range's own ends where it is too narrow or too wide for those. */
function roundSizes([low, high]: [number, number]): number[] {
	const sizes = [-3, -2, -1, 0, 1, 2, 3, 4]
		.flatMap((power) => (high / low > 1000 ? [1] : [1, 2, 5]).map((digit) => Number(`${digit}e${power}`)))
		.filter((size) => low <= size && size <= high);
	return sizes.length > 1 ? sizes : [low, high];
}
