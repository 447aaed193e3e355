/** The listed fields alone, so that a field which is added later stays private until it is listed. */
export function pick<Item, Key extends keyof Item>(item: Item, ...keys: Key[]): Pick<Item, Key> {
	const picked = {} as Pick<Item, Key>;
	for (const key of keys) picked[key] = item[key];
	return picked;
}

export function renameKeys<From, To = From>(
	record: Record<string, From>,
	rename: (key: string) => string,
	convert: (value: From) => To,
): Record<string, To> {
	return Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), convert(value)]));
}
