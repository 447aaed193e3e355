import type {
	FastifyBaseLogger,
	FastifyInstance,
	RawReplyDefaultExpression,
	RawRequestDefaultExpression,
	RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Health } from "../observe/health.js";
import type { Dispatcher } from "../runs/dispatcher.js";
import type { WorkerParts } from "../runs/worker.js";
import type { Streams } from "./streams.js";

export type App = FastifyInstance<
	RawServerDefault,
	RawRequestDefaultExpression,
	RawReplyDefaultExpression,
	FastifyBaseLogger,
	ZodTypeProvider
>;

export interface Context extends WorkerParts {
	dispatcher: Dispatcher;
	health: Health;
	streams: Streams;
	tokens: { user: string; secret: string }[];
	version: string;
	/** Aborts when the server begins to shut down. */
	draining: AbortSignal;
}
