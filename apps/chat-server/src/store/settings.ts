import { randomBytes } from "node:crypto";
import type { Database } from "./database.js";

/** The token for when none is configured. It lives in the database, so every start and every server has the same. */
export async function firstToken({ db }: Database): Promise<string> {
	const { value } = await db
		.insertInto("settings")
		.values({ name: "token", value: randomBytes(24).toString("base64url") })
		.onConflict((conflict) => conflict.column("name").doUpdateSet({ name: "token" }))
		.returning("value")
		.executeTakeFirstOrThrow();
	return value;
}

/** A database with a full disk still answers reads, so only a write shows that it works. */
export async function probeWrite({ db }: Database): Promise<void> {
	const value = String(Date.now());
	await db
		.insertInto("settings")
		.values({ name: "probed_at", value })
		.onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
		.execute();
}
