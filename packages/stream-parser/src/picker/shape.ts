/**
 * The keys to pick. `true` takes a key's whole value. A shape takes those keys of an object, or of each element of an
 * array, and any other value as it is. A shape may hold itself.
 */
export interface Shape {
	readonly [key: string]: true | Shape;
}

const MAX_KEY_BYTES = 63;
const KEY = new RegExp(`^[ -~]{0,${MAX_KEY_BYTES}}$`);

/** The table that assembly/keys.ts reads, as the words to store at `address`. The root shape comes first. */
export function encodeShape(root: Shape, address: number): Uint32Array {
	const words: number[] = [];
	const addresses = new Map<Shape, number>();

	function add(shape: Shape): number {
		const known = addresses.get(shape);
		if (known !== undefined) return known;
		const first = words.length;
		const keys = Object.entries(shape);
		addresses.set(shape, address + first * 4);
		words.push(keys.length, ...new Array<number>(MAX_KEY_BYTES + 1).fill(0));
		for (const [slot, [key, inner]] of keys.entries()) {
			if (!KEY.test(key)) throw new RangeError(`Cannot pick "${key}": a key is up to ${MAX_KEY_BYTES} bytes of ASCII.`);
			const innerAddress = inner === true ? 0 : add(inner);
			const head = first + 1 + key.length;
			const next = words[head] ?? 0;
			words[head] = address + words.length * 4;
			const name = new Uint32Array(Math.ceil(key.length / 4));
			Buffer.from(name.buffer).write(key, "latin1");
			words.push(next, slot, innerAddress, ...name);
		}
		return address + first * 4;
	}

	add(root);
	return Uint32Array.from(words);
}
