import type Sqlite from "libsql";
import { isOutage, type Queries } from "./database.js";

/** Rebuilding a file of this size holds up other writes for a fraction of a second. */
const SMALL_BYTES = 32 * 1024 * 1024;
const AGAIN_MS = 60_000;
/** Kept in `user_version`, so that it outlasts a restart. A file of an earlier release has 0. */
const [UNCLEAN, CLEAN] = [0, 1];

/**
 * Takes deleted text out of SQLite's files. `secure_delete` overwrites the rows, but misses the stray copies that a
 * page keeps of rows that once moved, so the file is also rebuilt. A large one waits for a moment when no run is at work.
 */
export class Eraser {
	readonly #file: Sqlite.Database;
	readonly #db: Queries;
	#again: NodeJS.Timeout | undefined;

	constructor(file: Sqlite.Database, db: Queries) {
		this.#file = file;
		this.#db = db;
	}

	/** For the start, when nothing else can be held up. */
	catchUp(): Promise<void> {
		return this.#try(() => this.#erase(true));
	}

	afterDeletion(): Promise<void> {
		return this.#try(() => {
			this.#file.exec(`pragma user_version = ${UNCLEAN}`);
			return this.#erase(this.#read("pragma page_count") * this.#read("pragma page_size") <= SMALL_BYTES);
		});
	}

	close(): void {
		clearTimeout(this.#again);
	}

	/** A full disk, or a backup that is reading the log, only puts it off. */
	async #try(erase: () => boolean): Promise<void> {
		const isDone = await this.#db
			.connection()
			.execute(async () => erase())
			.catch((error) => {
				if (!isOutage(error)) throw error;
			});
		clearTimeout(this.#again);
		if (!isDone) this.#again = setTimeout(() => this.#try(() => this.#erase(this.#isIdle())), AGAIN_MS).unref();
	}

	#erase(mayRebuild: boolean): boolean {
		if (mayRebuild && this.#read("pragma user_version") === UNCLEAN) {
			try {
				// The copy would otherwise be made in memory.
				this.#file.exec(`pragma temp_store = file; vacuum; pragma user_version = ${CLEAN}`);
			} finally {
				this.#file.exec("pragma temp_store = memory");
			}
		}
		// The log holds the pages as they were.
		const isLogEmpty = this.#read("pragma wal_checkpoint(truncate)") === 0;
		return isLogEmpty && this.#read("pragma user_version") === CLEAN;
	}

	#isIdle(): boolean {
		return this.#read("select count(*) from runs where finished_at is null and parked = 0") === 0;
	}

	#read(query: string): number {
		const [[value]] = this.#file.prepare(query).raw().all() as [[number]];
		return value;
	}
}
