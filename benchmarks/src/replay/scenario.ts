import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Policy, SimRequest, ToolResult } from "@fanmeter/simulator";

export type Arm = "fanout" | "batched" | "serial";
type Call = Pick<ToolResult, "name" | "input">;

export interface Scenario {
	units: number;
	/** A unit is this many files, each of which can be read only after the one before it. */
	files: number;
	kilobytes: number;
	lifetime: "5m" | "1h";
	/** The parent's requests after the units are done. */
	later: number;
	childModel: string;
}

/** How one client's tools are called. */
export interface Tools {
	read: (path: string) => Call;
	spawn: (briefs: string[]) => Call[];
}

export const MODEL = "claude-opus-4-8";
export const PROMPT = "Review each service's logs, and say what went wrong in each.";

const SIZES = [
	{ files: 1, kilobytes: 2 },
	{ files: 3, kilobytes: 12 },
	{ files: 1, kilobytes: 40 },
];
const BRIEF = "Read its logs in order. Say what failed, when, and what the evidence is. Change nothing. ".repeat(4);
const FINDING = "The queue filled up after a slow write, and the retries that followed made it worse. ";

/** Every count of units with every size, twice, so that each meets both lifetimes and both kinds of ending. */
export const SCENARIOS: Scenario[] = [2, 4, 8, 16].flatMap((units, row) =>
	SIZES.flatMap((size, column) =>
		[0, 1].map((half) => ({
			units,
			...size,
			lifetime: half === 0 ? "5m" : "1h",
			later: (row + column + half) % 2 === 0 ? 0 : 20,
			childModel: (row + column) % 3 === 0 ? "claude-haiku-4-5" : MODEL,
		})),
	),
);

const count = (length: number): number[] => Array.from({ length }, (_, index) => index);
const logName = (unit: number, file: number): string => `service-${unit}-${file}.log`;
const noteName = (index: number): string => `note-${index}.txt`;

export function writeWork(folder: string, { units, files, kilobytes, later }: Scenario): void {
	const write = (name: string, bytes: number): void => {
		const line = (index: number): string => `${name} request ${index} served from the replica`.padEnd(99, ".");
		writeFileSync(
			join(folder, name),
			`${count(bytes / 100)
				.map(line)
				.join("\n")}\n`,
		);
	};
	mkdirSync(folder);
	for (const unit of count(units)) for (const file of count(files)) write(logName(unit, file), kilobytes * 1000);
	for (const index of count(later)) write(noteName(index), 1000);
}

/** A model that does the same reading in every arm, goes on with the same other work, and ends on the same reply. */
export function scriptModel({ units, files, later }: Scenario, arm: Arm, { read, spawn }: Tools): Policy {
	const logs = count(units).map((unit) => count(files).map((file) => read(logName(unit, file))));
	const replies: Call[][] = [
		...{
			fanout: [spawn(count(units).map((unit) => `Your service is number ${unit}. ${BRIEF}`))],
			batched: count(files).map((file) => logs.map((own) => own[file] as Call)),
			serial: logs.flat().map((call) => [call]),
		}[arm],
		...count(later).map((index) => [read(noteName(index))]),
	];
	return (request) => {
		const done = request.messages.filter(({ toolCalls }) => toolCalls.length > 0).length;
		const unit = /Your service is number (\d+)/.exec(request.prompt)?.[1];
		if (unit !== undefined) {
			const next = logs[Number(unit)]?.[done];
			return next ? { toolCalls: [next] } : { text: `Finding ${unit}: ${FINDING.repeat(5)}` };
		}
		if (arm === "fanout" && done === 1 && countFindings(request) < units) return { text: "I will wait for the rest." };
		const toolCalls = replies[done];
		return toolCalls ? { toolCalls } : { text: FINDING.repeat(units) };
	};
}

function countFindings({ body }: SimRequest): number {
	return new Set(JSON.stringify(body).match(/Finding \d+:/g)).size;
}
