import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const UUID = /(?<=[\da-f]{8}-(?:[\da-f]{4}-){3}[\da-f]{9})[\da-f]{3}/g;
const PREFIXED_ID = /(?<="(?:msg|req|toolu|call|resp)_\w{4})\w{3}/g;

/** Fills a folder with copies of a real history, each under ids of its own, so that none counts as another's fork. */
export function copyHistory(from: string, folder: string, bytes: number): void {
	const names = readdirSync(from, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
	const texts = names.map((name) => ({ name: basename(name), text: readFileSync(join(from, name), "latin1") }));
	for (let copy = 0, written = 0; written < bytes && texts.length > 0; copy++) {
		const mark = copy.toString(16).padStart(3, "0");
		for (const { name, text } of texts) {
			const place = join(folder, name.startsWith("rollout-") ? "sessions" : "projects", mark);
			mkdirSync(place, { recursive: true });
			const renamed = text.replace(UUID, mark).replace(PREFIXED_ID, mark);
			writeFileSync(join(place, name.replace(UUID, mark)), renamed, "latin1");
			written += text.length;
		}
	}
}
