import { readFileSync } from "node:fs";

// A score is a number from 0 to 1.
console.log(readFileSync(0, "utf8").includes("Thursday") ? 1 : 0);
