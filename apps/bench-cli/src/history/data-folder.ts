import { join } from "node:path";
import envPaths from "env-paths";

/** What fanmeter keeps for the user, as opposed to what it caches. Commands with no path read it beside the clients' histories. */
export const DATA_FOLDER = envPaths("fanmeter", { suffix: "" }).data;

/** An event file for each call that `fanmeter mcp` served. */
export const RUNS_FOLDER = join(DATA_FOLDER, "runs");

/** The export that `export --keep` adds to. */
export const KEPT_HISTORY = join(DATA_FOLDER, "history.jsonl");

export const KEY_FILE = join(DATA_FOLDER, "export.key");
