// Claude Code runs the status line after every message, so this is bundled alone: no flags, no scan and no price list.
import { wordStatus } from "@fanmeter/analysis";
import { followSession } from "@fanmeter/analysis/node";
import { findCache } from "../history/cache.js";
import { printText } from "../output/text.js";
import { readHookInput } from "./input.js";

void readHookInput().then(async ({ transcript }) => {
	const state = transcript && followSession(transcript, { cache: findCache() });
	if (state) return printText(`${wordStatus(state, Date.now())}\n`);
	if (transcript) process.argv.push(transcript);
	await import(new URL("./main.js", import.meta.url).href);
});
