import type { Advice } from "@fanmeter/analysis";
import { commandLine } from "../experiment/command-line.js";
import { nameItem } from "./items.js";

/** For each piece of advice, the command that applies it. `selection` is the words that choose the same sessions. */
export function listApplyCommands(advice: Advice[], selection: string[] | null): (string | null)[] {
	return advice.map((one) => {
		if (!one.setting || !selection) return null;
		const own = advice.filter(({ user }) => user === one.user);
		const whose = own.length < advice.length && one.user !== null ? ["--user", one.user] : [];
		return commandLine(["apply", ...selection, ...whose, "--item", nameItem(one, own)]);
	});
}
