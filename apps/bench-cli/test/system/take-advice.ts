import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listSettings } from "@fanmeter/analysis";
import { findRemedy } from "../../../../packages/analysis/src/advice/recommend/remedy.js";
import { editText } from "../../src/apply/edit.js";

/** Writes `files` into a home and a project, with each change made in the files that its advice names. */
export function takeAdvice(source, changes, files, { home, cwd }) {
	const texts = { ...files };
	for (const setting of changes.flatMap((change) => listSettings(findRemedy(source, change)))) {
		const file = setting.replaced_by?.find((other) => other in texts) ?? setting.file;
		texts[file] = editText(setting, texts[file] ?? null).text;
	}
	for (const [file, text] of Object.entries(texts)) {
		const path = file.startsWith("~") ? join(home, file.slice(1)) : join(cwd, file);
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(path, text);
	}
}
