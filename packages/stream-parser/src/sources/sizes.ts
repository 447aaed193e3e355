import { holdsText, measure } from "../picker/view.js";
import { asRows, type Row } from "./json.js";

/** A picture is billed by its pixels, which makes a screenshot about as dear as this much text. */
const PICTURE_BYTES = 4500;
const PICTURES = new Set<unknown>(["image", "input_image", "document"]);

/** The size of a message's or a result's content, which is a text or a list of blocks. */
export function measureContent(row: Row, key: string): number {
	if (holdsText(row, key)) return measure(row, key);
	let bytes = 0;
	for (const block of asRows(row[key])) bytes += PICTURES.has(block.type) ? PICTURE_BYTES : measure(block, "text");
	return bytes;
}
