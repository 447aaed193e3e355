import { NO_USAGE, promptTokens, type Session, type Statement, type Usage } from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import { costWithSearches } from "../pricing/rates.js";
import { type Account, roomIn } from "./accounts.js";
import { type Charge, spendOf, UNATTRIBUTED } from "./charge.js";
import { allTokens, asTotal, shortfall, within } from "./shortfall.js";

type Owner = Pick<Charge, "thread" | "agent_type" | "agent">;

const NOBODY: Owner = { thread: UNATTRIBUTED, agent_type: UNATTRIBUTED, agent: null };

/** Adds to each account what its total holds beyond its charges, and returns those additions. */
export function bookRemainders(statement: Statement, session: Session, accounts: Account[], pricer: Pricer): Charge[] {
	const booked: Charge[] = [];
	const covered = accounts.flatMap(({ charges }) => charges);
	const time = covered.reduce<number | null>(
		(last, { time }) => (time === null ? last : Math.max(time, last ?? 0)),
		null,
	);

	function book(account: Account, owner: Owner, usage: Usage, web_searches = 0): void {
		if (allTokens(usage) + web_searches === 0) return;
		const like = account.charges.findLast(({ record, thread }) => record && thread === owner.thread)?.record;
		const model = like?.model ?? account.charges[0]?.model ?? account.total.model;
		const rates = pricer.ratesFor({ ...like, model, time, promptTokens: like ? promptTokens(like.usage) : 0 });
		const cost_usd = rates && costWithSearches(usage, web_searches, rates);
		const charge = {
			session,
			...owner,
			record: null,
			model,
			time,
			usage,
			web_searches,
			cost_usd,
			estimate: rates?.estimate,
			exact: true,
			stated: true,
		};
		account.charges.push(charge);
		booked.push(charge);
	}

	if (statement.main) {
		const main = (): Charge[] => [...covered, ...booked].filter(({ thread }) => thread === "main");
		const root = session.agents.find(({ thread }) => thread === "main") ?? null;
		const owner: Owner = { thread: "main", agent_type: "main", agent: main()[0]?.agent ?? root };
		for (const account of mainAccounts(accounts)) {
			const missing = shortfall(asTotal(statement.main), spendOf(main(), "share").usage);
			book(account, owner, within(missing, unexplained(account)));
		}
		for (const charge of main()) charge.exact = true;
	}
	for (const account of accounts) {
		const usage = unexplained(account);
		book(account, promptTokens(usage) === 0 ? ownerOfOutput(account) : NOBODY, usage);
		book(account, NOBODY, NO_USAGE, unshownSearches(account));
	}
	return booked;
}

/** A client searches the web in helper requests of its own, which no line shows. */
function unshownSearches({ total, charges }: Account): number {
	const shown = charges.reduce((sum, charge) => sum + ((charge.record ?? charge).web_searches ?? 0), 0);
	return Math.max(0, (total.web_searches ?? 0) - shown);
}

function unexplained({ total, charges }: Account): Usage {
	return shortfall(total, spendOf(charges, "share").usage);
}

/** The models that the main thread was seen to use, or else the one with the most to explain. */
function mainAccounts(accounts: Account[]): Account[] {
	const seen = accounts.filter(({ charges }) => charges.some(({ thread }) => thread === "main"));
	return seen.length > 0 ? seen : accounts.toSorted((a, b) => roomIn(b) - roomIn(a)).slice(0, 1);
}

/** With every prompt token accounted for, no request is missing: the output belongs to those that show too little. */
function ownerOfOutput({ charges }: Account): Owner {
	const short = charges.filter(({ exact }) => !exact);
	const [first] = short;
	const shared = (key: keyof Owner): boolean => short.every((charge) => charge[key] === first?.[key]);
	if (!first || !shared("thread")) return NOBODY;
	if (!shared("agent"))
		return { ...NOBODY, thread: first.thread, ...(shared("agent_type") && { agent_type: first.agent_type }) };
	for (const charge of short) charge.exact = true;
	return { thread: first.thread, agent_type: first.agent_type, agent: first.agent };
}
