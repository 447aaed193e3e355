import type { Ledger, LedgerAgent, RequestRecord, Statement } from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import { type Account, openAccounts, roomIn } from "./accounts.js";
import type { Charge } from "./charge.js";
import { lostCharges } from "./lost-charges.js";
import { bookRemainders } from "./remainders.js";
import { allTokens } from "./shortfall.js";

export interface Bill {
	charges: Charge[];
	/** What the sources say they charged, less what our prices give for the same tokens. */
	cost_gap_usd: number;
}

/** Prices every request, and holds the result against what the sources state. The charges sum to the whole bill. */
export function settle(ledger: Ledger, pricer: Pricer): Bill {
	const charges: Charge[] = [];
	for (const agent of ledger.agents) {
		for (const record of agent.records) charges.push(chargeOf(agent, record, pricer));
	}
	const gap = ledger.statements.length === 0 ? 0 : applyStatements(ledger, charges, pricer);
	return { charges: charges.concat(lostCharges(ledger, charges)), cost_gap_usd: gap };
}

/** Adds to `charges` what the statements hold beyond them. Returns how far our dollars were off. */
function applyStatements({ agents, statements }: Ledger, charges: Charge[], pricer: Pricer): number {
	const byRecord = new Map(charges.map((charge) => [charge.record, [charge]]));
	const roots = new Map(agents.filter(({ thread }) => thread === "main").map((agent) => [agent.session, agent]));
	let gap = 0;
	for (const statement of statements.toSorted(narrowestFirst)) {
		const accounts = openAccounts(
			statement.totals,
			statement.covers.flatMap((record) => byRecord.get(record) ?? []),
		);
		const open = accounts.map(({ charges }) => charges.filter(({ stated }) => !stated));
		const booked = bookRemainders(statement, roots.get(statement.session) ?? null, accounts, pricer);
		charges.push(...booked);
		// A later statement that covers these requests includes their remainders too, and must not book them again.
		const last = statement.covers.at(-1);
		if (last) byRecord.get(last)?.push(...booked);
		for (const [index, account] of accounts.entries()) {
			const unsettled = (open[index] ?? []).concat(booked.filter((charge) => account.charges.includes(charge)));
			if (roomIn(account) >= 0) gap += applyCost(account, unsettled, statement.kind);
		}
	}
	return gap;
}

function chargeOf(agent: LedgerAgent, record: RequestRecord, pricer: Pricer): Charge {
	return {
		session: agent.session,
		thread: agent.thread,
		agent_type: agent.agent_type,
		agent,
		record,
		model: record.model,
		time: record.time,
		usage: record.usage,
		cost_usd: record.cost_usd ?? pricer.costOf(record),
		exact: record.exact,
		stated: false,
	};
}

function narrowestFirst(a: Statement, b: Statement): number {
	return Number(a.kind === "checkpoint") - Number(b.kind === "checkpoint") || a.covers.length - b.covers.length;
}

/** Shares the stated dollars among the charges that no earlier statement settled. Returns how far ours were off. */
function applyCost({ total, charges }: Account, unsettled: Charge[], kind: Statement["kind"]): number {
	const priced = unsettled.every(({ cost_usd }) => cost_usd !== null);
	const ours = dollars(unsettled);
	const stated = total.cost_usd === null ? null : Math.max(0, total.cost_usd - (dollars(charges) - ours));
	for (const charge of unsettled) charge.stated = true;
	if (stated === null || (priced && kind === "checkpoint")) return 0;
	const weigh = ({ cost_usd, usage }: Charge): number => (priced && ours > 0 ? (cost_usd ?? 0) : allTokens(usage));
	const weight = unsettled.reduce((sum, charge) => sum + weigh(charge), 0);
	// A source that does not know a model may state zero for it, which is no price.
	if (weight === 0 || (!priced && stated === 0)) return 0;
	for (const charge of unsettled) charge.cost_usd = (stated * weigh(charge)) / weight;
	return priced ? stated - ours : 0;
}

function dollars(charges: Charge[]): number {
	return charges.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0);
}
