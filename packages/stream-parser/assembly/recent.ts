// Types, models and ids repeat from line to line. Knowing one again here is quicker than decoding it again.
import { areEqual } from "./strings";

const SLOTS: u32 = 1024;
const SLOT_BYTES: u32 = 64;
const texts = memory.data(SLOTS * SLOT_BYTES + 16);
const lengths = memory.data(SLOTS);

/** For a text of 1 to 64 bytes: the slot that already holds it, or the complement of the slot that it now takes. */
export function recall(start: usize, length: usize): i32 {
	const head = load<u64>(start) << (<u64>(8 - min<usize>(length, 8)) * 8);
	const tail = length > 8 ? load<u64>(start + length - 8) : 0;
	const mixed = head ^ rotl<u64>(tail, 17);
	const slot = <i32>(((<u32>(mixed ^ (mixed >> 32)) + <u32>length) * 0x9e3779b1) >> 22);
	const text = texts + slot * SLOT_BYTES;
	if (load<u8>(lengths + slot) === length && areEqual(text, start, length)) return slot;
	store<u8>(lengths + slot, length);
	for (let done: usize = 0; done < length; done += 16) v128.store(text + done, v128.load(start + done));
	return ~slot;
}
