import { addBucket, type Bucket, emptyBucket } from "./bucket.js";

/** Buckets by key. Keys come from users' files, so they are kept in a Map until the end. */
export class Split<Key = string> {
	readonly buckets = new Map<Key, Bucket>();

	add(key: Key, part: Bucket, lowerBound = false): void {
		let bucket = this.buckets.get(key);
		if (!bucket) {
			bucket = emptyBucket();
			this.buckets.set(key, bucket);
		}
		addBucket(bucket, part);
		bucket.lower_bound ||= lowerBound;
	}

	dearestFirst(): [Key, Bucket][] {
		return [...this.buckets].sort((a, b) => b[1].cost_usd - a[1].cost_usd || b[1].output_tokens - a[1].output_tokens);
	}

	toRecord(this: Split<string>): Record<string, Bucket> {
		return Object.fromEntries(this.dearestFirst());
	}
}

export function byKey<Value>(entries: Iterable<[string, Value]>): [string, Value][] {
	return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}
