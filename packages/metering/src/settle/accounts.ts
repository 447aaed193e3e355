import { addStated, groupBy, promptTokens, type StatedTotal, statedPromptTokens } from "@fanmeter/events";
import type { Charge } from "./charge.js";

/** One model's stated total, and the charges that it includes. */
export interface Account {
	total: StatedTotal;
	charges: Charge[];
}

/**
 * Totals name a model as it was asked for, and requests as the API answered: an alias, a cloud id or a profile's ARN.
 * Requests that match no name go to the total with the most room for them, or they would be counted a second time.
 */
export function openAccounts(totals: StatedTotal[], charges: Charge[]): Account[] {
	const accounts = new Map<string, Account>();
	for (const total of totals) {
		const known = accounts.get(family(total.model));
		accounts.set(family(total.model), { total: known ? addStated(known.total, total) : total, charges: [] });
	}
	const strays: Charge[][] = [];
	for (const [model, group] of groupBy(charges, ({ model }) => model)) {
		const account = accounts.get(family(model));
		if (account) account.charges = account.charges.concat(group);
		else strays.push(group);
	}
	for (const group of strays) {
		const [roomiest] = [...accounts.values()].sort((a, b) => roomIn(b) - roomIn(a));
		if (roomiest && roomIn(roomiest) >= sumPrompts(group)) roomiest.charges = roomiest.charges.concat(group);
	}
	return [...accounts.values()];
}

/** Negative when the charges hold more than the total, which then does not describe them. */
export function roomIn({ total, charges }: Account): number {
	return statedPromptTokens(total) - sumPrompts(charges);
}

function sumPrompts(charges: Charge[]): number {
	return charges.reduce((sum, { usage }) => sum + promptTokens(usage), 0);
}

function family(model: string): string {
	return model.replace(/^.*anthropic[./]/, "").replace(/([-@]\d{8})?(-v\d+(:\d+)?)?(\[\w+\])?$/, "");
}
