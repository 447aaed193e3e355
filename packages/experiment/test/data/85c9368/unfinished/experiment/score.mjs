// It lies outside the work, as the answers do, so no agent's copy holds either.
import { readFileSync } from "node:fs";

const answers = JSON.parse(readFileSync(new URL("answers.json", import.meta.url), "utf8"));
const lines = readFileSync(0, "utf8").split("\n");
const isAnswer = (line) => line.replaceAll("`", "").trim() === answers[process.env.FANMETER_TASK];
console.log(lines.some(isAnswer) ? 1 : 0);
