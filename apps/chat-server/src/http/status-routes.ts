import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import * as z from "zod";
import { MAX_MESSAGE_CHARS, meSchema } from "../api.js";
import { dailyBudgetOf } from "../settings/config.js";
import { nextMidnight, spendToday } from "../store/spend.js";
import type { App, Context } from "./context.js";

const HEALTH_WAIT_MS = 2000;

const healthSchema = z.object({
	status: z.enum(["ok", "draining", "unavailable"]),
	database: z.enum(["ok", "unavailable"]),
	simulated: z.boolean(),
	version: z.string(),
});

export function meRoute(app: App, { database, agent, config }: Context): void {
	app.get(
		"/api/me",
		{ schema: { summary: "Who you are, the model, and your spend today", response: { 200: meSchema } } },
		async ({ user }) => {
			const { spentUsd, uncounted } = await spendToday(database.db, user, agent);
			return {
				user,
				model: agent.model,
				simulated: agent.simulated,
				priced: agent.priced,
				daily_budget_usd: dailyBudgetOf(config, user),
				spent_today_usd: spentUsd,
				spent_today_exact: uncounted === 0,
				budget_resets_at: nextMidnight(Date.now()),
				max_run_usd: config.limits.maxUsd,
				max_message_chars: MAX_MESSAGE_CHARS,
			};
		},
	);
}

/** The routes that need no token. */
export function operationRoutes(app: App, { database, agent, metrics, version, draining }: Context): void {
	app.get(
		"/healthz",
		{
			exposeHeadRoute: true,
			schema: { summary: "Whether this server should get traffic", response: { 200: healthSchema, 503: healthSchema } },
		},
		async (_request, reply) => {
			const ping = sql`select 1`.execute(database.db).then(Boolean, () => false);
			const reachable = await Promise.race([ping, sleep(HEALTH_WAIT_MS, false, { ref: false })]);
			const databaseStatus = reachable ? "ok" : "unavailable";
			const status = draining.aborted ? "draining" : databaseStatus;
			return reply
				.code(status === "ok" ? 200 : 503)
				.send({ status, database: databaseStatus, simulated: agent.simulated, version });
		},
	);

	app.get("/metrics", { schema: { summary: "Prometheus metrics" } }, (_request, reply) => {
		reply.type(metrics.registry.contentType);
		return metrics.registry.metrics();
	});

	app.get("/openapi.json", { schema: { summary: "This description" } }, async () => app.swagger());
}
