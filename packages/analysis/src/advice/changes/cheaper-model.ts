import type { Pricer } from "@fanmeter/metering";
import type { Thread } from "../replay/threads.js";
import { findWindow } from "../replay/window.js";

/** The next size down from each maker's larger models. */
const NEXT_DOWN: [larger: RegExp, smaller: string][] = [
	[/claude-(opus|fable)/, "claude-sonnet-5-6"],
	[/claude-sonnet/, "claude-haiku-5-5"],
	[/gpt-[5-9](?!.*(mini|nano|luna))/, "gpt-6-luna"],
	[/gemini-.*-pro/, "gemini-3-flash-preview"],
];

/** A smaller model that has a price and would have held the thread. */
export function findCheaperModel({ steps, peak }: Thread, pricer: Pricer): string | null {
	const used = steps[0]?.record.model ?? "";
	const model = NEXT_DOWN.find(([larger]) => larger.test(used))?.[1];
	if (!model || !pricer.ratesFor({ model })) return null;
	return peak <= findWindow(model) ? model : null;
}
