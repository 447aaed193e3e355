import type { Ledger, LedgerAgent, LedgerSession, RequestRecord, Statement } from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import { costOfUsage } from "../pricing/rates.js";
import { type Account, openAccounts, roomIn } from "./accounts.js";
import { type Charge, USUAL_RATIOS } from "./charge.js";
import { lostCharges } from "./lost-charges.js";
import { bookRemainders } from "./remainders.js";

export interface Bill {
	charges: Charge[];
	/** What the sources say they charged, less what our prices give for the same tokens. */
	cost_gap_usd: number;
}

/** Prices every request, and holds the result against what the sources state. The charges sum to the whole bill. */
export function settle(ledger: Ledger, pricer: Pricer): Bill {
	const { charges, gaps } = settleBySession(ledger, pricer);
	return { charges, cost_gap_usd: [...gaps.values()].reduce((sum, gap) => sum + gap, 0) };
}

type Gaps = Map<LedgerSession, number>;

export function settleBySession(ledger: Ledger, pricer: Pricer): { charges: Charge[]; gaps: Gaps } {
	const charges: Charge[] = [];
	for (const agent of ledger.agents) {
		for (const record of agent.records) charges.push(chargeRequest(agent, record, pricer));
	}
	const gaps: Gaps = ledger.statements.length === 0 ? new Map() : applyStatements(ledger, charges, pricer);
	return { charges: charges.concat(lostCharges(ledger, charges)), gaps };
}

/** Adds to `charges` what the statements hold beyond them. Returns how far our dollars were off. */
function applyStatements({ agents, statements }: Ledger, charges: Charge[], pricer: Pricer): Gaps {
	const chargesFor = indexCharges(charges, pricer);
	const roots = new Map(agents.filter(({ thread }) => thread === "main").map((agent) => [agent.session, agent]));
	const gaps: Gaps = new Map();
	for (const statement of statements.toSorted(narrowestFirst)) {
		const accounts = openAccounts(
			statement.totals,
			statement.covers.flatMap((record) => chargesFor(record, statement.session)),
		);
		const open = accounts.map(({ charges }) => charges.filter(({ stated }) => !stated));
		const booked = bookRemainders(statement, roots.get(statement.session) ?? null, accounts, pricer);
		charges.push(...booked);
		// A later statement that covers these requests includes their remainders too, and must not book them again.
		const last = statement.covers.at(-1);
		if (last) chargesFor(last, statement.session).push(...booked);
		for (const [index, account] of accounts.entries()) {
			const unsettled = (open[index] ?? []).concat(booked.filter((charge) => account.charges.includes(charge)));
			const gap = roomIn(account) >= 0 ? applyCost(account, unsettled, statement.kind) : 0;
			gaps.set(statement.session, (gaps.get(statement.session) ?? 0) + gap);
		}
	}
	return gaps;
}

/**
 * A fork's totals include requests that it inherited. Read from events, those are copies, known by their id.
 * Where the run that made one is not in the ledger, it explains its part of the totals and stays off the bill.
 */
function indexCharges(charges: Charge[], pricer: Pricer): (record: RequestRecord, session: LedgerSession) => Charge[] {
	const byRecord = new Map(charges.map((charge) => [charge.record, [charge]]));
	let byId: Map<string | undefined, Charge[]> | undefined;
	return (record, session) => {
		const own = byRecord.get(record);
		if (own) return own;
		byId ??= new Map(Array.from(byRecord, ([record, group]) => [record?.request_id, group]));
		const thread = record.agent_id === "main" ? "main" : "subagent";
		const maker: LedgerAgent = { session, id: record.agent_id, agent_type: thread, thread, records: [] };
		const group = byId.get(record.request_id) ?? [chargeRequest(maker, record, pricer)];
		byId.set(record.request_id, group);
		return group;
	};
}

function chargeRequest(agent: LedgerAgent, record: RequestRecord, pricer: Pricer): Charge {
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
	const weigh = ({ cost_usd, usage }: Charge): number =>
		priced && ours > 0 ? (cost_usd ?? 0) : costOfUsage(usage, USUAL_RATIOS);
	const weight = unsettled.reduce((sum, charge) => sum + weigh(charge), 0);
	// A source that does not know a model may state zero for it, which is no price.
	if (weight === 0 || (!priced && stated === 0)) return 0;
	for (const charge of unsettled) charge.cost_usd = (stated * weigh(charge)) / weight;
	return priced ? stated - ours : 0;
}

function dollars(charges: Charge[]): number {
	return charges.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0);
}
