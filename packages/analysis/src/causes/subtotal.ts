import { dayNamer, type PricedTree, type Pricer, type Subtotal, subtotalOf } from "@fanmeter/metering";
import { readThreads } from "../advice/replay/threads.js";
import { bookCauses, type SessionCauses } from "./book.js";

export interface SubtotalWithCauses extends Subtotal {
	causes?: SessionCauses;
}

export function subtotalWithCauses(tree: PricedTree, pricer: Pricer): SubtotalWithCauses {
	const causes = bookCauses(tree, readThreads(tree, pricer), { nameDay: dayNamer(), files: true });
	return { ...subtotalOf(tree), causes };
}
