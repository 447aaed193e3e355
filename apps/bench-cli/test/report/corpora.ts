import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../cli.js";

export * from "../../../../packages/experiment/test/report/corpora.js";

export function saved(content) {
	const path = join(tempDir(), "corpus.json");
	writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
	return path;
}
