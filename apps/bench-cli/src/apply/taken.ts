import { type Advice, listSettings } from "@fanmeter/analysis";
import { editText, standsIn } from "./edit.js";
import { locate, readSettings } from "./files.js";
import type { EditRecord } from "./record-schema.js";

/** A change's figures move as its history grows, so one that was applied with other figures is taken too. */
export function isTaken(records: EditRecord[]): (advice: Advice) => boolean {
	return (advice) => {
		// Sessions that carry a name may be a colleague's, of whom the settings on this machine say nothing.
		const settings = advice.user === null ? listSettings(advice) : [];
		const isSet = settings.every((setting) =>
			holds(locate(advice.source, setting), (text) => editText(setting, text).steps.length === 0),
		);
		return (settings.length > 0 && isSet) || records.some((record) => isSame(record, advice) && stands(record));
	};
}

/** Another model, effort or lifetime is another change. */
function isSame({ user, source, change }: EditRecord, advice: Advice): boolean {
	const identify = ({ code, scope, lifetime, effort, model }: Advice["change"]): string =>
		JSON.stringify([code, scope, lifetime, effort, code === "delegate-reading" || model]);
	return [null, user].includes(advice.user) && source === advice.source && identify(change) === identify(advice.change);
}

function stands({ files }: EditRecord): boolean {
	return files.every(({ path, kind, steps }) => holds(path, (text) => standsIn(kind, text, steps)));
}

/** A file that cannot be read or parsed has no setting in force. `apply` says what is wrong with it. */
function holds(path: string, test: (text: string) => boolean): boolean {
	try {
		const text = readSettings(path);
		return text !== null && test(text);
	} catch {
		return false;
	}
}
