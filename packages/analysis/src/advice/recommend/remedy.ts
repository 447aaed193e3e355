import { type Client, typeOf } from "./clients/client.js";
import { CLIENTS } from "./clients/clients.js";
import type { Advice, Change, Setting } from "./types.js";

/** A history is input, so only a name from it, perhaps with its plugin's, goes into a setting or an instruction. */
const AGENT_TYPE = /^(?!unknown$)\w[\w.:-]*$/;

/** Null where the client has no way to make the change. */
export function findRemedy(
	source: string,
	change: Change,
): Pick<Advice, "action" | "setting" | "extra_settings"> | null {
	if (!AGENT_TYPE.test(typeOf(change) ?? "main")) return null;
	const remedy = CLIENTS.get(source)?.remedies[change.code]?.(change);
	if (!remedy) return null;
	if (typeof remedy === "string") return { action: remedy, setting: null };
	const [setting, ...extra_settings] = [remedy].flat() as [Setting, ...Setting[]];
	return { action: [setting, ...extra_settings].map(spell).join(" "), setting, extra_settings };
}

export function canLeaveOut(source: string, part: string): boolean {
	return CLIENTS.get(source)?.canLeaveOut?.(part) ?? false;
}

/** The folder that a client's own files begin with, and the environment variable that moves it. */
export function findConfigFolder(source: string): Client["folder"] {
	return CLIENTS.get(source)?.folder;
}

function spell(setting: Setting): string {
	const { file, must_exist, draft } = setting;
	if (setting.kind === "instruction") return `Add to ${file}: "${setting.text}"`;
	const place = draft && !must_exist ? `Define the agent in ${file}, with` : `In ${file}, set`;
	const remark = setting.remark ? ` (${setting.remark})` : "";
	if (setting.kind !== "agent")
		return `${place} ${(setting.kind === "json" ? spellJson : spellToml)(setting.values)}${remark}`;
	const fields = Object.entries(setting.fields).map(([path, value]) => {
		const [name, section] = path.split(".").reverse();
		return `${name}: ${value}${section ? `, on an indented line under ${section}:` : ""}`;
	});
	return `${place} ${fields.join(" and ")}${remark}`;
}

function spellJson(values: Record<string, unknown>): string {
	return JSON.stringify(values).slice(1, -1).replaceAll('":', '": ').replaceAll('","', '", "');
}

function spellToml(values: Record<string, unknown>, place = "at the top"): string {
	const entries = Object.entries(values).map(([name, value]) =>
		typeof value === "object"
			? spellToml(value as Record<string, unknown>, `under [${name}]`)
			: `${name} = ${JSON.stringify(value)} ${place}`,
	);
	return entries.join(", ");
}
