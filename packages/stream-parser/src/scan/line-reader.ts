import type { Digest } from "../digest/digest.js";
import { FileDigester } from "../digest/file-digester.js";
import { BadRowError, isRow, type Row } from "../sources/json.js";
import { type RouterState, RowRouter, readLine } from "../sources/row-router.js";
import type { LineFormat } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";

export const LINE_FORMATS: LineFormat[] = /* @__PURE__ */ SOURCES.flatMap(({ lines }) => lines);

/** All that is needed to read on from a line's end. */
export interface ReaderState {
	digest: Digest;
	router: RouterState;
}

/** Digests the lines of one file, whatever their formats. */
export class LineReader {
	readonly digester: FileDigester;
	readonly router: RowRouter;

	constructor(path: string, detail: boolean, earlier?: ReaderState) {
		this.digester = new FileDigester(path, detail, earlier?.digest);
		this.router = new RowRouter(LINE_FORMATS, path, this.digester, earlier?.router);
	}

	/** Takes a row that was picked by the shape of the file's first format. False if the line's text is needed. */
	addPicked(row: unknown, line: number): boolean {
		try {
			return isRow(row) && this.router.addToFirst(row);
		} catch (error) {
			if (!(error instanceof BadRowError)) throw error;
			this.digester.digest.losses.push({ line, cause: error.message });
			return true;
		}
	}

	/** `text` is null for a line past the size limit. */
	addText(text: string | null, line: number): void {
		const { digester, router } = this;
		const add = (row: Row): boolean => router.add(row) || digester.addOwnRow(row, line);
		const cause = readLine(text, add);
		const { digest } = digester;
		if (cause !== null) digest.losses.push({ line, cause });
		const isKnown = router.states.length + digest.events.length + digest.logRows.length > 0;
		digest.unrecognised = !isKnown && (digest.unrecognised || (cause === null && text?.trim() !== ""));
	}

	/** It changes with the next line. */
	get state(): ReaderState {
		return { digest: this.digester.digest, router: this.router.states };
	}
}
