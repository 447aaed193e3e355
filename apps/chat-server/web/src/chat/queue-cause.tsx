import { shorten } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { useConversations } from "../api/queries.js";
import type { Me } from "../api/types.js";
import { conversationHref } from "../session/route.js";
import { titleOf } from "../ui/figures.js";

const MOST_LINKS = 3;

/** Why a turn that is next in its conversation has not started, with links to the conversations that hold it up. */
export function QueueCause({ me, conversationId }: { me: Me; conversationId: string }): ReactNode {
	const { data = [] } = useConversations("");
	const { held_today_usd, left_today_usd, max_run_usd, token_budget } = me;
	const lacksDollars = held_today_usd > 0 && left_today_usd < max_run_usd;
	if (!lacksDollars && !token_budget?.held) return <span>Waiting for a free worker</span>;
	const holders = data.filter(({ id, holds_budget }) => holds_budget && id !== conversationId).slice(0, MOST_LINKS);
	return (
		<span>
			Waiting for {lacksDollars ? "budget" : "a free worker, or for tokens"} that your other turns hold
			{holders.map((holder, index) => (
				<span key={holder.id}>
					{index === 0 ? ": " : ", "}
					<a className="link" href={conversationHref(holder.id)} dir="auto">
						{shorten(titleOf(holder), 40)}
					</a>
				</span>
			))}
		</span>
	);
}
