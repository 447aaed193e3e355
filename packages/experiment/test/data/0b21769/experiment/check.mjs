// Passes when the reply holds every fatal line of the original logs, which no agent can have changed.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const reply = await text(process.stdin);
const missing = process.argv
	.slice(2)
	.flatMap((log) => readFileSync(new URL(`logs/${log}`, import.meta.url), "utf8").split(/\r?\n/))
	.filter((line) => line.includes("FATAL") && !reply.includes(line));

for (const line of missing) console.log(`Not in the reply: ${line}`);
process.exitCode = missing.length > 0 ? 1 : 0;
