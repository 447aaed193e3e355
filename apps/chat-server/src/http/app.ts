import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import helmet from "@fastify/helmet";
import rateLimit from "@fastify/rate-limit";
import serveStatic from "@fastify/static";
import swagger from "@fastify/swagger";
import { type FastifyBaseLogger, fastify, LogController } from "fastify";
import {
	jsonSchemaTransform,
	serializerCompiler,
	validatorCompiler,
	type ZodTypeProvider,
} from "fastify-type-provider-zod";
import { Refusal } from "../errors.js";
import { acceptJsonOrNothing } from "./bodies.js";
import type { App, Context } from "./context.js";
import { conversationRoutes } from "./conversation-routes.js";
import { createGuard } from "./guard.js";
import { healthRoutes } from "./health-routes.js";
import { meRoute } from "./me-route.js";
import { messageRoutes } from "./message-routes.js";
import { openAiRoutes } from "./openai/routes.js";
import { BODY_BYTES, ERROR_RESPONSES, refuse } from "./refusals.js";
import { runRoutes } from "./run-routes.js";

const SELF = "'self'";
const NONE = "'none'";
const CONTENT_POLICY = {
	"default-src": NONE,
	"script-src": SELF,
	"style-src": SELF,
	"img-src": SELF,
	"font-src": SELF,
	"connect-src": SELF,
	"base-uri": NONE,
	"form-action": NONE,
	"frame-ancestors": NONE,
};

const POLLED = new Set(["/healthz", "/metrics", "/api/me"]);

export async function buildApp(context: Context): Promise<App> {
	const app: App = fastify({
		loggerInstance: context.log as FastifyBaseLogger,
		// Fastify's own lines hold the URL as it was sent.
		logController: new LogController({ disableRequestLogging: true }),
		bodyLimit: BODY_BYTES,
		requestTimeout: 60_000,
		exposeHeadRoutes: false,
		frameworkErrors: refuse,
	}).withTypeProvider<ZodTypeProvider>();
	app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(refuse);
	app.decorateRequest("user", "");
	acceptJsonOrNothing(app);
	observeRequests(app, context);

	// Whether to insist on HTTPS is for the proxy that provides it to say.
	await app.register(helmet, {
		contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
		strictTransportSecurity: false,
		xFrameOptions: { action: "deny" },
	});
	await app.register(rateLimit, { global: false });
	await app.register(swagger, {
		openapi: {
			openapi: "3.1.0",
			info: { title: "fanmeter chat server", version: context.version },
			components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
		},
		transform: jsonSchemaTransform,
	});
	await app.register(serveStatic, {
		// Seen from the bundle's folder.
		root: fileURLToPath(new URL("web", import.meta.url)),
		wildcard: false,
		cacheControl: false,
		// The names of assets change with their content.
		setHeaders: (response, path) =>
			response.setHeader(
				"cache-control",
				basename(dirname(path)) === "assets" ? "max-age=31536000, immutable" : "no-cache",
			),
	});

	const guard = createGuard(app, context);
	await app.register(async (guarded: App) => {
		guarded.addHook("onRoute", ({ schema = {} }) => {
			schema.security = [{ token: [] }];
			schema.response = Object.assign({}, schema.response, ERROR_RESPONSES);
		});
		guarded.addHook("onRequest", async (request, reply) => {
			reply.header("cache-control", "no-store");
			await guard(request);
		});
		for (const addRoutes of [meRoute, conversationRoutes, messageRoutes, runRoutes, openAiRoutes])
			addRoutes(guarded, context);
	});
	healthRoutes(app, context);
	app.setNotFoundHandler(async (request) => {
		if (/^\/(api|v1)\b/.test(request.url)) await guard(request);
		throw new Refusal("not_found", "There is no such route. /openapi.json lists them.");
	});
	return app;
}

function observeRequests(app: App, { metrics }: Context): void {
	app.addHook("onResponse", async ({ method, routeOptions, user, log }, { statusCode: status, elapsedTime }) => {
		const route = routeOptions.url ?? "unknown";
		metrics.requests.observe({ method, route, status }, elapsedTime / 1000);
		const line = { method, route, status, ms: Math.round(elapsedTime), user: user || undefined };
		log[POLLED.has(route) && status !== 401 ? "debug" : "info"](line, "request");
	});
}
