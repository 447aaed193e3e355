// Passes when every suite has run, and the reply holds the result that it left behind.
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const reply = await text(process.stdin);
const arrived = (suite) => existsSync(`${suite}.result`) && reply.includes(readFileSync(`${suite}.result`, "utf8"));
const missing = process.argv.slice(2).filter((suite) => !arrived(suite));

for (const suite of missing) console.log(`No result for ${suite}`);
process.exitCode = missing.length > 0 ? 1 : 0;
