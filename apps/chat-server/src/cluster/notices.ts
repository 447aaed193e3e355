import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import pg from "pg";
import type { Notice, Queries } from "../store/database.js";

// Servers of two releases overlap in an upgrade, so a new payload needs a new channel.
const CHANNEL = "fanmeter_1";
// A payload must stay under 8000 bytes.
const RANGES_PER_PAYLOAD = 80;
const RECONNECT_MS = 500;

export interface NoticeHandlers {
	onNotice(notice: Notice): void;
	/** Notices sent before this moment may have been missed. */
	onListening(): void;
}

export async function sendNotice(trx: Queries, origin: string, notice: Notice): Promise<void> {
	for (const part of splitNotice(notice)) {
		await sql`select pg_notify(${CHANNEL}, ${`${origin} ${JSON.stringify(part)}`})`.execute(trx);
	}
}

function* splitNotice(notice: Notice): Generator<Notice> {
	if (!("stored" in notice)) return yield notice;
	for (let start = 0; start < notice.stored.length; start += RANGES_PER_PAYLOAD) {
		yield { stored: notice.stored.slice(start, start + RANGES_PER_PAYLOAD) };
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
			if (!payload.startsWith(origin)) handlers.onNotice(JSON.parse(payload.slice(origin.length)));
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
