import type { CauseRow } from "@fanmeter/analysis";
import type { Names } from "./names.js";
import { pick } from "./pick.js";

/** The bill by cause down to tools and the parts of a prefix, with no file or command. */
export function shareableCauses(rows: CauseRow[], names: Names): CauseRow[] {
	const rename = ({ cause, name }: CauseRow): string | null => {
		if (name === null) return null;
		if (cause !== "prefix") return names.tool(name);
		const [kind = "", ...words] = name.split(" ");
		// A memory file is named by its path.
		return kind === "memory" || words.length === 0 ? kind : `${kind} ${names.tool(words.join(" "))}`;
	};
	return rows.map((row) => ({
		session_id: names.session(row.session_id),
		name: rename(row),
		command: null,
		file: null,
		...pick(row, "cause", "calls", "tokens", "cost_usd"),
	}));
}
