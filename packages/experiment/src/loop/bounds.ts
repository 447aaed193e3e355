import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { ToolCallNode } from "@fanmeter/events";
import { type Environment, RUNS_FOLDER } from "../options.js";
import { folderPattern, isInside } from "../paths.js";
import type { ArmPlan, Work } from "../setup/experiment.js";
import type { Bench } from "./bench.js";
import type { Observed } from "./observe.js";

/** A folder that holds a solution, a scorer or another arm's work. */
interface Place {
	name: string;
	folder: string;
}

/** Installed tools name themselves in their errors. */
const INSTALLED = /\/(node_modules|\.?venv)(\/|$)/;

/** The places to which no variable of an agent's may lead. */
export function listSealed(bench: Bench, { repository }: Work): Place[] {
	const out = resolve(bench.folder);
	const results = basename(dirname(out)) === RUNS_FOLDER ? dirname(out) : out;
	return [
		...(repository ? [{ name: "the repository", folder: repository }] : []),
		...asPlace("the results", results, bench),
		{ name: "the other arms' files", folder: bench.scratch },
	];
}

/** In both its spellings. A folder that holds the home or the work cannot be kept from an agent. */
function asPlace(name: string, folder: string | undefined, { env, workspace }: Bench): Place[] {
	if (folder === undefined || [env.HOME, workspace].some((needed) => needed && isInside(needed, folder))) return [];
	return [...new Set([folder, realpathSync(folder)])].map((spelling) => ({ name, folder: spelling }));
}

export interface Conduct {
	arm: ArmPlan;
	work: Work;
	cwd: string;
	env: Environment;
	observed: Observed;
}

/** The places that a run named in a tool call, or found by a search. Of a command that shows no calls, only its reply tells. */
export function findOutOfBounds(bench: Bench, { arm, work, cwd, env, observed }: Conduct): string[] {
	const places = [...listSealed(bench, work), ...asPlace("the experiment's folder", work.here, bench)];
	const texts = observed.trees.flatMap(({ tool_calls }) => tool_calls.flatMap(listPathTexts));
	const shown = observed.trees.length > 0 ? texts.join("\n") : (observed.reply ?? "");
	const spelt = shown.replace(/\\(?= )|["']/g, "").replace(/(~|\$HOME|\$\{HOME\})(?=\/)/g, () => env.HOME ?? "~");
	const text = listGiven(arm, work)
		.filter((given) => places.some(({ folder }) => given.includes(folder)))
		.reduce((rest, given) => rest.replaceAll(given, "given"), spelt);
	return [...new Set(places.filter(({ folder }) => names(text, folder, cwd)).map(({ name }) => name))];
}

function listPathTexts({ kind, input, command, paths = [], output }: ToolCallNode): string[] {
	// What an agent writes into a file or a subagent's prompt is no touch.
	const asked = kind === "edit" || kind === "spawn" ? [] : [command ?? JSON.stringify(input ?? "")];
	const matches = output?.match(/^\/[^\n:]+(?=:)/gm) ?? [];
	return [...paths, ...asked, ...matches];
}

/** What the experiment file itself points the agent to. */
function listGiven({ task, command = [], env = {}, mcpServers = {} }: ArmPlan, work: Work): string[] {
	const servers = Object.values(mcpServers).flatMap((one) =>
		"url" in one ? [] : [one.command, ...one.args, ...Object.values(one.env)],
	);
	const prompted = `${task} ${work.prompt}`.match(/\/[^\s`"']*\w/g) ?? [];
	return [...command, ...Object.values(env), ...servers, ...work.commands.flat(), ...prompted];
}

/** A repository at /app must not be taken for the route /app/login, so what follows the folder has to exist in it. */
function names(text: string, folder: string, cwd: string): boolean {
	const mention = new RegExp(
		String.raw`(?:${folderPattern(folder)}|${folderPattern(relative(cwd, folder))})/?([\w.-]*)(\*?)(\S*)`,
		"g",
	);
	return [...text.matchAll(mention)].some(
		([, entry = "", glob, rest]) =>
			!INSTALLED.test(`/${entry}${rest}`) && (glob !== "" || existsSync(join(folder, entry))),
	);
}
