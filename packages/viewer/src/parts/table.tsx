import type { ReactNode } from "react";
import { usePaged } from "./paged.js";
import { inertLine } from "./text.js";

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
}

export function Table<Row>({ label, columns, rows, cells, tone }: Props<Row>): ReactNode {
	const { shown, rest } = usePaged(rows, "rows");
	const classes = (row: number, column: number): string | undefined =>
		[columns[column]?.align, tone?.(row, column)].filter(Boolean).join(" ") || undefined;
	return (
		// biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
		<div className="scroll" tabIndex={0}>
			<table aria-label={label}>
				<thead>
					<tr>
						{columns.map(({ title, align }, column) => (
							// biome-ignore lint/suspicious/noArrayIndexKey: columns never move
							<th key={column} scope="col" className={align}>
								{inertLine(title)}
							</th>
						))}
					</tr>
				</thead>
				<tbody>
					{shown.map((row, index) => (
						// biome-ignore lint/suspicious/noArrayIndexKey: rows hold no state
						<tr key={index}>
							{cells(row, index).map((cell, column) => (
								// biome-ignore lint/suspicious/noArrayIndexKey: columns never move
								<td key={column} className={classes(index, column)}>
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
