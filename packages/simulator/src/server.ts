import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { ApiError } from "./api-error.js";
import { Ledger, type LedgerEntry, type Totals } from "./billing/ledger.js";
import { listPrefixes } from "./billing/prefixes.js";
import { MessagesRoute } from "./messages.js";
import { resolveSettings, type SimulatorOptions } from "./options.js";
import { parseBody, promptSchema, readJson } from "./request/body.js";
import { sendError, sendJson } from "./response/send.js";

const HOST = "127.0.0.1";

export interface Simulator {
	/** The base URL, without `/v1`. */
	url: string;
	/** The newest requests that have ended, oldest first. */
	ledger(): LedgerEntry[];
	/** Of every request that has ended, also those that the ledger no longer holds. */
	totals(): Totals;
	inFlight(): number;
	/** Resolves once no request is open. */
	idle(): Promise<void>;
	/** Aborts open requests, and frees the port. */
	close(): Promise<void>;
}

export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
	const settings = resolveSettings(options);
	const ledger = new Ledger(settings.ledgerLimit);
	const messages = new MessagesRoute(options.policy, settings, (entry) => {
		ledger.add(entry);
		options.onBilled?.(entry);
	});

	async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
		const target = `${request.method} ${request.url?.split("?")[0]}`;
		if (target === "POST /v1/messages") return messages.handle(request, response);
		if (target !== "POST /v1/messages/count_tokens") throw new ApiError(404, `The simulator does not serve ${target}.`);
		const prefixes = listPrefixes(parseBody(promptSchema, await readJson(request)), settings.profile.bytesPerToken);
		sendJson(response, 200, { input_tokens: prefixes.at(-1)?.tokens ?? 0 });
	}

	const open = new Set<Promise<void>>();
	// Clients close their own idle connections. Were both sides to do so, a request could meet a closing socket.
	const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
		const handled = route(request, response)
			.catch((error: unknown) => fail(response, error))
			.finally(() => open.delete(handled));
		open.add(handled);
	});
	await once(server.listen({ host: HOST, port: settings.port, backlog: 4096 }), "listening");

	return {
		url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
		ledger: () => ledger.entries(),
		totals: () => ledger.totals(),
		inFlight: () => open.size,
		async idle() {
			while (open.size > 0) await Promise.all(open);
		},
		async close() {
			const closed = new Promise((resolve) => server.close(resolve));
			server.closeAllConnections();
			await Promise.all([closed, ...open]);
		},
	};
}

function fail(response: ServerResponse, error: unknown): void {
	if (response.headersSent) response.destroy();
	else sendError(response, error instanceof ApiError ? error : new ApiError(500, String(error)));
}
