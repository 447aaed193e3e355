import { sort } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { useKept } from "./kept.js";
import { usePaged } from "./paged.js";
import { SortButton } from "./sort-button.js";
import { inertLine } from "./text.js";

/** With more columns than this, a phone shows each row as a few lines. */
const MOST_ON_A_PHONE = 3;

interface Column {
	title: string;
	align?: "right";
}

/** Columns of words, and then columns of figures. */
export function toColumns(words: string[], figures: string[] = []): Column[] {
	return [...words.map((title) => ({ title })), ...figures.map((title): Column => ({ title, align: "right" }))];
}

interface Props<Row> {
	label?: string;
	columns: Column[];
	rows: Row[];
	cells(row: Row, index: number): ReactNode[];
	/** Gives a cell the class `good` or `bad`. */
	tone?(row: number, column: number): string | undefined;
	/** By a column's title, the figure that it sorts by. The table starts in order of the first, largest on top. */
	sorts?: Record<string, (row: Row) => number | null>;
	/** How many rows to show before the reader asks for more. */
	first?: number;
}

export function Table<Row>({ label = "", columns, rows, cells, tone, sorts, first }: Props<Row>): ReactNode {
	const [order, setOrder] = useKept(`order of ${label}`, { title: Object.keys(sorts ?? {})[0] ?? "", sign: -1 });
	const by = sorts?.[order.title];
	const sorted = useMemo(
		() => (by ? sort(rows, (row) => order.sign * (by(row) ?? Number.NaN)) : rows),
		[rows, by, order.sign],
	);
	const { shown, rest } = usePaged(sorted, "rows", first, label);
	const dollarsAt = columns.findIndex(({ title }) => title === "Cost" || title === "Total");
	const classes = (row: number, column: number): string | undefined =>
		[columns[column]?.align, column === dollarsAt && "dollars", tone?.(row, column)].filter(Boolean).join(" ") ||
		undefined;
	const direction = order.sign < 0 ? "descending" : "ascending";
	return (
		// biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
		<div className="scroll" tabIndex={0}>
			<table aria-label={label || undefined} data-stacks={columns.length > MOST_ON_A_PHONE}>
				<thead>
					<tr>
						{columns.map(({ title, align }, column) => {
							const isChosen = by !== undefined && title === order.title;
							const choose = (): void => setOrder({ title, sign: isChosen ? -order.sign : -1 });
							return (
								// biome-ignore lint/suspicious/noArrayIndexKey: columns never move
								<th key={column} scope="col" className={align} aria-sort={isChosen ? direction : undefined}>
									{sorts?.[title] ? (
										<SortButton title={title} direction={isChosen ? direction : undefined} onPress={choose} />
									) : (
										inertLine(title)
									)}
								</th>
							);
						})}
					</tr>
				</thead>
				<tbody>
					{shown.map((row, index) => (
						// biome-ignore lint/suspicious/noArrayIndexKey: rows hold no state
						<tr key={index}>
							{cells(row, index).map((cell, column) => (
								<td
									// biome-ignore lint/suspicious/noArrayIndexKey: columns never move
									key={column}
									className={classes(index, column)}
									data-title={column > 0 && column !== dollarsAt ? inertLine(columns[column]?.title ?? "") : undefined}
								>
									{typeof cell === "string" ? inertLine(cell) : cell}
								</td>
							))}
						</tr>
					))}
				</tbody>
			</table>
			{rest}
		</div>
	);
}
