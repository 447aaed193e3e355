import { randomBytes } from "node:crypto";
import type { Queries } from "./database.js";

/** The token for when none is configured. It lives in the database, so every start and every server has the same. */
export async function firstToken(db: Queries): Promise<string> {
	const { value } = await db
		.insertInto("settings")
		.values({ name: "token", value: randomBytes(24).toString("base64url") })
		.onConflict((conflict) => conflict.column("name").doUpdateSet({ name: "token" }))
		.returning("value")
		.executeTakeFirstOrThrow();
	return value;
}
