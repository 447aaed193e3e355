import type { Advice } from "@fanmeter/analysis";

const listNames = ({ code, source, scope }: Advice): string[] => [
	code,
	`${code}:${source}`,
	`${code}:${source}:${scope}`,
];

/** The shortest name that no other change has. It holds once another has been applied, which a number does not. */
export function nameItem(one: Advice, advice: Advice[]): string {
	return listNames(one).find((name) => findItems(advice, name).length === 1) ?? `${advice.indexOf(one) + 1}`;
}

/** The changes that an --item stands for, by number or by name. */
export function findItems(advice: Advice[], item: string | undefined): Advice[] {
	return advice.filter((one, at) => [`${at + 1}`, ...listNames(one)].some((name) => name === item));
}

export function listItems(some: Advice[], advice: Advice[]): string {
	return some.map((one) => `\n  ${advice.indexOf(one) + 1}. ${nameItem(one, advice)}: ${one.title}`).join("");
}
