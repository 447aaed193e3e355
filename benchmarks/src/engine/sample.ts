// One measurement, in a process of its own: sample.js FILE[:EXPORT] CHILDREN CHUNKS
import assert from "node:assert/strict";
import type { Contender, Sample } from "./workload.js";

const WARM_UP_CHILDREN = 100;

const [file, name = "contender"] = String(process.argv[2]).split(":");
const [children, chunkCount] = [Number(process.argv[3]), Number(process.argv[4])];
const contender: Contender = (await import(new URL(`contenders/${file}.js`, import.meta.url).href))[name];
const chunks = Array.from({ length: chunkCount }, (_, index) => `word${index} `);

await contender({ children: WARM_UP_CHILDREN, chunks });
const cpuBefore = process.cpuUsage();
const replies = await contender({ children, chunks });
const { user, system } = process.cpuUsage(cpuBefore);
const sample: Sample = {
	cpuMsPerChild: (user + system) / 1000 / children,
	peakMb: process.resourceUsage().maxRSS / 1024,
};

assert.deepEqual(replies, Array(children).fill(chunks.join("")));
console.log(JSON.stringify(sample));
