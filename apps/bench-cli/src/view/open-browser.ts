import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import open from "open";

const SLOWEST_START_MS = 60_000;

/**
 * Every user of a machine can read a command line, and the link holds the token. So the browser is given a file that
 * only its owner can read, which leads to the link, and which is deleted once it has done so.
 */
export async function openBrowser(link: string, visited: Promise<unknown>): Promise<void> {
	const folder = mkdtempSync(join(tmpdir(), "fanmeter-view-"));
	const file = join(folder, "open.html");
	const remove = (): void => rmSync(folder, { recursive: true, force: true });
	const page = `<!doctype html><title>fanmeter</title><meta http-equiv="refresh" content="0;url=${link.replaceAll("&", "&amp;")}">`;
	writeFileSync(file, page, { mode: 0o600 });
	Promise.race([visited, sleep(SLOWEST_START_MS)]).then(remove, remove);
	try {
		const [code] = await once(await open(file), "exit");
		if (code !== 0) throw new Error(`The opener exited with ${code}.`);
	} catch (error) {
		remove();
		throw error;
	}
}
