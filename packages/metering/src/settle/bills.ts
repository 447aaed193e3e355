import type { Ledger, RequestRecord, Session, SessionAgent, Statement } from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import { costOfUsage, costWithSearches } from "../pricing/rates.js";
import { type Account, openAccounts, roomIn } from "./accounts.js";
import { type Bill, type Charge, queryOf, USUAL_RATIOS } from "./charge.js";
import { lostCharges } from "./lost-charges.js";
import { estimateMissing } from "./missing.js";
import { bookRemainders } from "./remainders.js";

/** Prices every request, and holds the result against what the sources state. A bill is a priced tree without its agents. */
export function billLedger(ledger: Ledger, pricer: Pricer): Bill[] {
	const bills = ledger.map((session): Bill => {
		const charges: Charge[] = [];
		for (const agent of session.agents) {
			agent.records.forEach((record) => void charges.push(chargeRequest(session, agent, record, pricer)));
		}
		return { session, charges, cost_gap_usd: 0 };
	});
	if (ledger.some(({ statements }) => statements.length > 0)) applyStatements(bills, pricer);
	for (const { session, charges } of bills) {
		for (const lost of lostCharges(session, charges)) charges.push(lost);
		estimateMissing(charges, pricer);
	}
	return bills;
}

/** Adds to each bill what its statements hold beyond it, and how far our dollars were off. */
function applyStatements(bills: Bill[], pricer: Pricer): void {
	const chargesFor = indexCharges(bills, pricer);
	const all = bills.flatMap((bill) => bill.session.statements.map((one) => ({ ...one, bill })));
	for (const statement of all.sort(narrowestFirst)) {
		const { bill } = statement;
		const { session } = bill;
		const covered = chargesFor(statement, session);
		const accounts = openAccounts(statement.totals, covered.flat());
		const open = accounts.map(({ charges }) => charges.filter(({ stated }) => !stated));
		const booked = bookRemainders(statement, session, accounts, pricer);
		bill.charges.push(...booked);
		// A later statement that covers these requests includes their remainders too, and must not book them again.
		covered.at(-1)?.push(...booked);
		for (const [index, account] of accounts.entries()) {
			const unsettled = (open[index] ?? []).concat(booked.filter((charge) => account.charges.includes(charge)));
			if (roomIn(account) >= 0) bill.cost_gap_usd += applyCost(account, unsettled, statement.kind);
		}
	}
}

/**
 * Gives the charges of each request that a statement covers. A fork's totals include requests that it inherited.
 * Where the session that made one is not in the ledger, it explains its part of the totals and stays off the bill.
 */
function indexCharges(bills: Bill[], pricer: Pricer): (one: Statement, session: Session) => Charge[][] {
	const byId = new Map<string | undefined, Charge[]>();
	for (const { charges } of bills) for (const charge of charges) byId.set(charge.record?.request_id, [charge]);
	return ({ covers, inherited = [] }, session) => {
		for (const record of inherited.filter(({ request_id }) => !byId.has(request_id))) {
			const thread = record.agent_id === "main" ? "main" : "subagent";
			const maker: SessionAgent = {
				id: record.agent_id,
				agent_type: thread,
				thread,
				records: [],
				calls: [],
				arrivals: [],
			};
			byId.set(record.request_id, [chargeRequest(session, maker, record, pricer)]);
		}
		return covers.map((id) => byId.get(id)).filter((group) => group !== undefined);
	};
}

function chargeRequest(session: Session, agent: SessionAgent, record: RequestRecord, pricer: Pricer): Charge {
	const { model, time, usage, web_searches = 0 } = record;
	const rates = record.cost_usd === undefined ? pricer.ratesFor(queryOf(record)) : null;
	return {
		session,
		thread: agent.thread,
		agent_type: agent.agent_type,
		agent,
		record,
		model,
		time,
		usage,
		cost_usd: record.cost_usd ?? (rates && costWithSearches(usage, web_searches, rates)),
		estimate: rates?.estimate,
		exact: record.exact,
		missing_usd: undefined,
		stated: false,
	};
}

function narrowestFirst(a: Statement, b: Statement): number {
	return Number(a.kind === "checkpoint") - Number(b.kind === "checkpoint") || a.covers.length - b.covers.length;
}

/** Shares the stated dollars among the charges that no earlier statement settled. Returns how far ours were off. */
function applyCost({ total, charges }: Account, unsettled: Charge[], kind: Statement["kind"]): number {
	const priced = unsettled.every(({ cost_usd }) => cost_usd !== null);
	const listed = priced && !unsettled.some(({ estimate }) => estimate);
	const ours = dollars(unsettled);
	const stated = total.cost_usd === null ? null : Math.max(0, total.cost_usd - (dollars(charges) - ours));
	for (const charge of unsettled) charge.stated = true;
	if (stated === null || (listed && kind === "checkpoint")) return 0;
	const weigh = ({ cost_usd, usage }: Charge): number =>
		priced && ours > 0 ? (cost_usd ?? 0) : costOfUsage(usage, USUAL_RATIOS);
	const weight = unsettled.reduce((sum, charge) => sum + weigh(charge), 0);
	// A source that does not know a model may state zero for it, which is no price.
	if (weight === 0 || (!listed && stated === 0)) return 0;
	for (const charge of unsettled) {
		charge.cost_usd = (stated * weigh(charge)) / weight;
		charge.estimate = undefined;
	}
	return listed ? stated - ours : 0;
}

function dollars(charges: Charge[]): number {
	return charges.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0);
}
