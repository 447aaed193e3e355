import { Table } from "@fanmeter/viewer/pages";
import type { ReactNode } from "react";
import type { Table as Block } from "../../output/document.js";

interface Props {
	of: Block;
	/** Gives a cell the class `good` or `bad`. */
	tone?(row: number, column: number): string | undefined;
}

/** One of the tables that the terminal prints too. */
export function ReportTable({ of: { columns, rows }, tone }: Props): ReactNode {
	return <Table columns={columns} rows={rows} cells={(cells) => cells} tone={tone} />;
}
