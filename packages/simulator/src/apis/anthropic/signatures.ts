import { createHash } from "node:crypto";
import { refuse } from "../../api-error.js";
import { digest } from "../signing.js";
import type { BlockPart } from "./parts.js";

/** What stored runs carry from when blocks were not signed. */
const UNSIGNED = "simulated";

export type Signer = (thinking: string) => string;

/**
 * A signature covers the block's text, all but thinking that stands before it, and the thinking block before it. So the
 * oldest thinking blocks may be left out, and nothing else may change.
 */
export function checkSignatures(parts: BlockPart[], isBound: boolean): void {
	if (parts.some((part) => part.thinking)) walk(parts, isBound);
}

/** Signs the thinking of the reply to `parts`. */
export function createSigner(parts: BlockPart[]): Signer {
	return (thinking) => {
		const { prefix, previous } = walk(parts, false);
		return [digest(thinking), prefix, previous ?? "first"].join("_");
	};
}

function walk(parts: BlockPart[], isBound: boolean): { prefix: string; previous: string | undefined } {
	const hash = createHash("sha1");
	const prefix = (): string => hash.copy().digest("hex").slice(0, 12);
	let previous: string | undefined;
	for (const { role, text, thinking } of parts) {
		if (!thinking) {
			hash.update(`\0${role}:${text.length}:`).update(text);
			continue;
		}
		const { where, signature = refuse(`${where}.thinking.signature: Field required`) } = thinking;
		if (signature === UNSIGNED) continue;
		const [own, signedPrefix, signedPrevious] = signature.split("_");
		const invalid = `${where}: Invalid \`signature\` in \`thinking\` block.`;
		if (own !== digest(text)) refuse(invalid);
		if (isBound && (signedPrefix !== prefix() || (previous !== undefined && signedPrevious !== previous)))
			refuse(`${invalid} The block is bound to a different conversation.`);
		previous = own;
	}
	return { prefix: prefix(), previous };
}
