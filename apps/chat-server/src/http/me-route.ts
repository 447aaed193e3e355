import { MAX_MESSAGE_CHARS, type Me, meSchema } from "../api.js";
import { readStanding } from "../store/budget.js";
import { readRevision } from "../store/conversations.js";
import { nextMidnight } from "../store/spend.js";
import type { App, Context } from "./context.js";

export function meRoute(app: App, { store: { db }, agent }: Context): void {
	app.get(
		"/api/me",
		{ schema: { summary: "Who you are, the model, and your spend today", response: { 200: meSchema } } },
		async ({ user }): Promise<Me> => {
			const budget = agent.budgetFor(user);
			const { spent, held, free, exact } = await readStanding(db, user, budget);
			const priced = agent.unpriced.length === 0;
			const tokens = { daily: budget.day.tokens, spent: spent.tokens, held: held.tokens, left: free.tokens };
			return {
				user,
				model: agent.model,
				simulated: agent.simulated,
				priced,
				daily_budget_usd: budget.day.usd,
				spent_today_usd: spent.usd,
				spent_today_exact: exact,
				held_today_usd: held.usd,
				left_today_usd: free.usd,
				token_budget: priced ? null : { models: agent.unpriced, ...tokens },
				budget_resets_at: nextMidnight(Date.now()),
				max_run_usd: budget.run.usd,
				max_message_chars: MAX_MESSAGE_CHARS,
				revision: await readRevision(db, user),
			};
		},
	);
}
