import { createHash } from "node:crypto";

/** It has no secret, so that one simulator accepts what another one signed, as a service does after a client's restart. */
export function digest(text: string): string {
	return createHash("sha1").update(text).digest("hex").slice(0, 12);
}

/** Text that a client carries back unread, and that shows any change. */
export function seal(text: string): string {
	return Buffer.from(digest(text) + text).toString("base64");
}

export function unseal(sealed: string): string | undefined {
	const text = Buffer.from(sealed, "base64").toString().slice(digest("").length);
	return seal(text) === sealed ? text : undefined;
}
