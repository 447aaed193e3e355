import { createHash, timingSafeEqual } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { Refusal } from "../errors.js";
import type { App, Context } from "./context.js";

declare module "fastify" {
	interface FastifyRequest {
		/** Empty until the token is checked. */
		user: string;
	}
}

// Digests have one length, so comparing them gives away nothing of a secret's.
const sha256 = (secret: string): Buffer => createHash("sha256").update(secret).digest();

/** Checks the token and the rate of a request, before its body is read. */
export function createGuard(app: App, { tokens, config }: Context): (request: FastifyRequest) => Promise<void> {
	const known = tokens.map(({ user, secret }) => ({ user, digest: sha256(secret) }));
	const max = config.server.requests_per_minute;
	const checkRate = app.createRateLimit({
		max,
		timeWindow: 60_000,
		keyGenerator: ({ user, ip }) => (user ? `user ${user}` : `address ${ip}`),
	});
	return async (request) => {
		const offered = sha256(/^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "");
		for (const { user, digest } of known) if (timingSafeEqual(digest, offered)) request.user = user;
		const rate = await checkRate(request);
		if (!rate.isAllowed && rate.isExceeded) {
			const message = `Over the limit of ${max} requests a minute. Try again in ${rate.ttlInSeconds} s.`;
			throw new Refusal("rate_limited", message, { retryAfterSeconds: rate.ttlInSeconds });
		}
		if (!request.user) {
			throw new Refusal("unauthorized", "The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`.");
		}
	};
}

export function refuseWhileDraining({ draining }: Context): void {
	if (!draining.aborted) return;
	throw new Refusal("draining", "This server is shutting down. Try again shortly.", { retryAfterSeconds: 1 });
}
