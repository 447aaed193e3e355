import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findRemedy } from "../../../../packages/analysis/src/advice/recommend/clients.js";
import { editText } from "../../src/apply/edit.js";

/** Writes `files` into a home and a project, with each piece of advice applied to the file that it names. */
export function takeAdvice(source, advice, files, { home, cwd }) {
	const texts = { ...files };
	for (const [code, wish] of Object.entries(advice)) {
		const { setting } = findRemedy(source, code, wish);
		texts[setting.file] = editText(setting, texts[setting.file] ?? null).text;
	}
	for (const [file, text] of Object.entries(texts)) {
		const path = file.startsWith("~") ? join(home, file.slice(1)) : join(cwd, file);
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(path, text);
	}
}
