import { type ReviewRecord, reviewRecordSchema } from "@fanmeter/planner";
import { UsageError } from "../../cli/failure.js";
import { checkData } from "../../cli/read-file.js";

interface ReviewLog {
	records: ReviewRecord[];
	warnings: { code: string; message: string }[];
}

/** A line that a crash cut short is skipped with a warning. Any other line that is no review is an error. */
export function parseReviewLog(path: string, text: string): ReviewLog {
	const records: ReviewRecord[] = [];
	const broken: number[] = [];
	for (const [index, line] of text.split("\n").entries()) {
		if (line.trim() === "") continue;
		const data = parseLine(line);
		if (data === undefined) broken.push(index + 1);
		else records.push(checkData(data, reviewRecordSchema, `${path}, line ${index + 1}, is not a review`));
	}
	if (broken.length === 0) return { records, warnings: [] };
	if (records.length === 0) {
		throw new UsageError(
			`${path}, line ${broken[0]}, is not JSON, and no line is a review. Give a log with one JSON object on each line.`,
		);
	}
	const message = `${path}: lines that are cut off or not JSON were left out (${broken.length}, the first at line ${broken[0]}).`;
	return { records, warnings: [{ code: "unreadable-lines", message }] };
}

function parseLine(line: string): unknown {
	try {
		return JSON.parse(line);
	} catch {
		return undefined;
	}
}
