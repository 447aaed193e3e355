import * as z from "zod";
import type { App, Context } from "./context.js";

const state = z.enum(["ok", "unavailable"]);

const healthSchema = z.object({
	status: z.enum(["ok", "degraded", "draining", "unavailable"]).describe("`degraded` when only an MCP server is down"),
	database: state.describe("Whether it takes writes"),
	disk: z.enum(["ok", "full", "failing"]).describe("The database's, as far as its errors tell"),
	mcp_servers: z.record(z.string(), state),
	simulated: z.boolean(),
	version: z.string(),
});

/** The routes that need no token. */
export function healthRoutes(app: App, { health, agent, metrics, version, draining }: Context): void {
	app.get(
		"/healthz",
		{
			exposeHeadRoute: true,
			schema: { summary: "Whether this server should get traffic", response: { 200: healthSchema, 503: healthSchema } },
		},
		async (_request, reply) => {
			const parts = await health.check();
			const status = draining.aborted ? "draining" : parts.status;
			// Every server has the same MCP servers, so sending traffic elsewhere would not help.
			const code = status === "ok" || status === "degraded" ? 200 : 503;
			return reply.code(code).send({ ...parts, status, simulated: agent.simulated, version });
		},
	);

	app.get("/metrics", { schema: { summary: "Prometheus metrics" } }, (_request, reply) => {
		reply.type(metrics.registry.contentType);
		return metrics.registry.metrics();
	});

	app.get("/openapi.json", { schema: { summary: "This description" } }, async () => app.swagger());
}
