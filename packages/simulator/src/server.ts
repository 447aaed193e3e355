import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Ledger, type LedgerEntry, type Totals } from "./billing/ledger.js";
import { resolveSettings, type SimulatorOptions } from "./options.js";
import { createRoutes } from "./routes.js";
import { ModelService } from "./service.js";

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
	const service = new ModelService(options.policy, settings, (entry) => {
		ledger.add(entry);
		options.onBilled?.(entry);
	});
	const route = createRoutes(service, settings);

	const open = new Set<Promise<void>>();
	// Clients close their own idle connections. Were both sides to do so, a request could meet a closing socket.
	const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
		const handled = route(request, response).finally(() => open.delete(handled));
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
