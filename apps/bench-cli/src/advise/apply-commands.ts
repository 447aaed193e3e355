import type { Advice } from "@fanmeter/analysis";
import { commandLine } from "../experiment/command-line.js";

/** For each piece of advice, the command that applies it. `selection` is the words that choose the same sessions. */
export function listApplyCommands(advice: Advice[], selection: string[] | null): (string | null)[] {
	return advice.map((one) => {
		if (!one.setting || !selection) return null;
		const own = advice.filter(({ user }) => user === one.user);
		const whose = own.length < advice.length && one.user !== null ? ["--user", one.user] : [];
		// A code goes on naming the same change when another has been applied, which a number does not.
		const item = own.filter(({ code }) => code === one.code).length === 1 ? one.code : `${own.indexOf(one) + 1}`;
		return commandLine(["apply", ...selection, ...whose, "--item", item]);
	});
}
