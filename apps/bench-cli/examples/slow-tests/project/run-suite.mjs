// Stands in for a test suite that mostly waits on something else, such as a database.
import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const [suite] = process.argv.slice(2);
await setTimeout(1000);
const result = `RESULT ${suite}: ${randomInt(100, 1000)} checks passed`;
writeFileSync(`${suite}.result`, result);
console.log(result);
