import { formatClock, formatCompact, formatLimit, formatUsd } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import type { Me } from "../api/types.js";
import { Meter } from "../ui/meter.js";

/** The day's dollars and, when a model has no price, the day's tokens too. */
export function Budget({ me }: { me: Me }): ReactNode {
	const { daily_budget_usd: daily, spent_today_usd: spent, held_today_usd: held, left_today_usd: left } = me;
	const tokens = me.token_budget;
	const isEstimate = !me.spent_today_exact && spent > 0 && !tokens;
	return (
		<section className="budget" aria-label="Daily budget">
			<Allowance title="Left today" {...{ spent, held, left }} daily={formatLimit(daily)} format={formatUsd} />
			{isEstimate && <p className="muted">Calls that were cut short or gave no usage count by an estimate.</p>}
			{tokens && (
				<>
					<Allowance title="Tokens left" {...tokens} daily={formatCompact(tokens.daily)} format={formatCompact} />
					<p className="muted">No price is known for {tokens.models.join(", ")}, so its calls count in tokens.</p>
				</>
			)}
			<p className="muted">Resets at {formatClock(me.budget_resets_at)}</p>
		</section>
	);
}

interface Props {
	title: string;
	daily: string;
	spent: number;
	held: number;
	left: number;
	format(amount: number): string;
}

function Allowance({ title, daily, spent, held, left, format }: Props): ReactNode {
	return (
		<>
			<p>
				<span>{left === 0 && held === 0 ? "Budget spent" : title}</span>
				<span>
					<strong>{format(left)}</strong> <span className="muted">of {daily}</span>
				</span>
			</p>
			<Meter spent={spent} held={held} limit={spent + held + left} />
			<p className="muted">
				<span>Spent</span>
				<span>{format(spent)}</span>
			</p>
			{held > 0 && (
				<p className="muted" title="What running turns may still spend. They give back what they do not.">
					<span>Held by running turns</span>
					<span>{format(held)}</span>
				</p>
			)}
		</>
	);
}
