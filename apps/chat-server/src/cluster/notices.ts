import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import pg from "pg";
import type { Notice, Queries } from "../store/database.js";

const CHANNEL = "fanmeter";
// A payload must stay under 8000 bytes.
const IDS_PER_PAYLOAD = 200;
const RECONNECT_MS = 500;

export interface NoticeHandlers {
	onNotice(notice: Notice): void;
	/** Notices sent before this moment may have been missed. */
	onListening(): void;
}

export async function sendNotice(trx: Queries, origin: string, { topic, runIds }: Notice): Promise<void> {
	for (let start = 0; start < runIds.length; start += IDS_PER_PAYLOAD) {
		const payload = [origin, topic, ...runIds.slice(start, start + IDS_PER_PAYLOAD)].join(" ");
		await sql`select pg_notify(${CHANNEL}, ${payload})`.execute(trx);
	}
}

/** Hears what servers other than `origin` announce, reconnecting for as long as it takes. Gives a function that stops it. */
export function listenForNotices(config: pg.ClientConfig, origin: string, handlers: NoticeHandlers): () => void {
	let client: pg.Client | undefined;
	let stopped = false;

	async function listenUntilLost(): Promise<void> {
		const current = new pg.Client(config);
		client = current;
		const lost = new Promise<void>((resolve) => current.on("error", () => resolve()).on("end", resolve));
		current.on("notification", ({ payload = "" }) => {
			const [sender, topic, ...runIds] = payload.split(" ");
			if (sender !== origin && (topic === "events" || topic === "cancel")) handlers.onNotice({ topic, runIds });
		});
		try {
			await current.connect();
			await current.query(`listen ${CHANNEL}`);
			handlers.onListening();
			await lost;
		} catch {
			// The sweep logs the outage, and readers poll until this is back.
		} finally {
			void current.end();
		}
	}

	void (async () => {
		while (!stopped) await listenUntilLost().then(() => sleep(RECONNECT_MS));
	})();
	return () => {
		stopped = true;
		void client?.end();
	};
}
