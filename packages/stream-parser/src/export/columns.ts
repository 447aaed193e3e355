/**
 * Stores one field of many rows together, since like values compress far better side by side. Unpacking checks each
 * value's type, because a file may come from anyone.
 */
export interface Column<Value> {
	/** Undefined where there is nothing to store. */
	pack(values: Value[], texts: TextTable): unknown;
	unpack(packed: unknown, count: number, texts: string[]): Value[];
	isOptional?: boolean;
}

/** Gives each text of a session a number. */
export class TextTable {
	readonly #numbers = new Map<string, number>();

	numberOf(text: string): number {
		const known = this.#numbers.get(text);
		if (known !== undefined) return known;
		this.#numbers.set(text, this.#numbers.size);
		return this.#numbers.size - 1;
	}

	list(): string[] {
		return [...this.#numbers.keys()];
	}
}

function check(holds: boolean): asserts holds {
	if (!holds) throw new TypeError("a value is not of its column's type");
}

/** Many columns have one value throughout, which is then stored once. */
function writeNumbers(values: number[]): unknown {
	return values.length > 0 && values.every((value) => value === values[0]) ? values[0] : values;
}

function readNumbers(packed: unknown, count: number, least = -Number.MAX_VALUE): number[] {
	const values = Array.isArray(packed) ? packed : [packed];
	for (const value of values) check(typeof value === "number" && value >= least && value <= Number.MAX_VALUE);
	if (values !== packed) return new Array(count).fill(packed);
	check(values.length === count);
	return values;
}

export const amount: Column<number> = {
	pack: writeNumbers,
	unpack: (packed, count) => readNumbers(packed, count, 0),
};

/** Whole numbers that each lie near the last, as times do. */
export const rising: Column<number> = {
	pack: (values) => values.map((value, index) => Math.round(value) - Math.round(values[index - 1] ?? 0)),
	unpack(packed, count) {
		const values = readNumbers(packed, count);
		for (let at = 1; at < count; at++) values[at] = (values[at] as number) + (values[at - 1] as number);
		return values;
	},
};

export const flag: Column<boolean> = {
	pack: (values) => writeNumbers(values.map(Number)),
	unpack: (packed, count) => readNumbers(packed, count).map(Boolean),
};

function numberedBy(numbers: Column<number>): Column<string> {
	return {
		pack: (values, texts) =>
			numbers.pack(
				values.map((value) => texts.numberOf(value)),
				texts,
			),
		unpack: (packed, count, texts) =>
			numbers.unpack(packed, count, texts).map((number) => {
				const text = texts[number];
				check(typeof text === "string");
				return text;
			}),
	};
}

/** A text that many rows share. */
export const word = numberedBy(amount);
/** A text that is mostly new, or the last one again. */
export const identifier = numberedBy(rising);

export function oneOf<const Word extends string>(...words: Word[]): Column<Word> {
	return {
		pack: word.pack,
		unpack(packed, count, texts) {
			const values = word.unpack(packed, count, texts) as Word[];
			check(values.every((value) => words.includes(value)));
			return values;
		},
	};
}

/** Is stored as which rows have a value, or null for all, and those values. */
function orElse<Value, None extends null | undefined>(column: Column<Value>, none: None): Column<Value | None> {
	return {
		isOptional: none === undefined,
		pack(values, texts) {
			const given = values.filter((value) => value !== none) as Value[];
			if (given.length === 0) return undefined;
			const has = given.length === values.length ? null : values.map((value) => Number(value !== none));
			return [has, column.pack(given, texts)];
		},
		unpack(packed, count, texts) {
			if (packed === undefined) return new Array(count).fill(none);
			check(Array.isArray(packed));
			if (packed[0] === null) return column.unpack(packed[1], count, texts);
			const has = readNumbers(packed[0], count);
			const given = column.unpack(packed[1], has.filter(Boolean).length, texts);
			let next = 0;
			return has.map((one) => (one ? (given[next++] as Value) : none));
		},
	};
}

export const optional = <Value>(column: Column<Value>): Column<Value | undefined> => orElse(column, undefined);
export const nullable = <Value>(column: Column<Value>): Column<Value | null> => orElse(column, null);

/** Far above the longest real session's requests or calls. */
const MAX_ROWS = 1_000_000;

export function listOf<Item>(column: Column<Item>): Column<Item[]> {
	return {
		pack: (lists, texts) => [lists.map(({ length }) => length), column.pack(lists.flat() as Item[], texts)],
		unpack(packed, count, texts) {
			check(Array.isArray(packed));
			const lengths = amount.unpack(packed[0], count, texts);
			const total = lengths.reduce((sum, length) => sum + length, 0);
			check(total <= MAX_ROWS);
			const items = column.unpack(packed[1], total, texts);
			let end = 0;
			return lengths.map((length) => {
				end += length;
				return items.slice(end - length, end);
			});
		},
	};
}

/** Every field must be named, so that a new one is neither exported nor lost without a decision. */
type Fields<Row> = {
	[Key in keyof Required<Row>]: Column<Row[Key]> | (undefined extends Row[Key] ? "left out" : never);
};

/** `create` gives a row to fill in. One that has all its fields from the start is faster to fill and to read. */
export function rowOf<Row extends object>(fields: Fields<Row>, create = (): Row => ({}) as Row): Column<Row> {
	const columns = Object.entries(fields).filter(([, column]) => column !== "left out") as [
		keyof Row,
		Column<unknown>,
	][];
	return {
		pack: (rows, texts) =>
			Object.fromEntries(
				columns.map(([key, column]) => [
					key,
					column.pack(
						rows.map((row) => row[key]),
						texts,
					),
				]),
			),
		unpack(packed, count, texts) {
			check(typeof packed === "object" && packed !== null);
			const rows: Row[] = [];
			for (let index = 0; index < count; index++) rows.push(create());
			for (const [key, column] of columns) {
				const stored = (packed as Row)[key];
				if (stored === undefined && column.isOptional) continue;
				const values = column.unpack(stored, count, texts) as Row[keyof Row][];
				for (let index = 0; index < count; index++) {
					const value = values[index];
					if (value !== undefined) (rows[index] as Row)[key] = value;
				}
			}
			return rows;
		},
	};
}
