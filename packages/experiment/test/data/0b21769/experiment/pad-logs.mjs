// Buries each log's few real lines in routine ones, which differ from round to round.
import { readFileSync, writeFileSync } from "node:fs";

const round = Number(process.env.FANMETER_ROUND);
const routine = (from) =>
	Array.from({ length: 200 }, (_, index) => {
		const id = round * 1000 + from + index;
		return `INFO request ${id} answered with status 200 in ${(id * 37) % 180} ms\n`;
	}).join("");

for (const log of process.argv.slice(2)) writeFileSync(log, routine(0) + readFileSync(log, "utf8") + routine(200));
