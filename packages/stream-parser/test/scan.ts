import { scanHistory } from "../src/node.js";

/** The short ids of these tests have their prompt counts added, as a gateway's do. */
const messageId = ({ request_id }) => request_id.replace(/(:\d+){3}(@\d+)?/, "");

/** Each agent that made requests, as `type id:output ...`. */
export function summary({ ledger }) {
	return ledger
		.flatMap(({ agents }) => agents)
		.filter(({ records }) => records.length > 0)
		.map(({ agent_type, records }) =>
			[agent_type, ...records.map((r) => `${messageId(r)}:${r.usage.output_tokens}`)].join(" "),
		);
}

/** A scan that keeps each group's whole ledger, and joins them. */
export async function scan(inputs, options = {}) {
	const { summaries, ...history } = await scanHistory(inputs, { summarise: (ledger) => ledger, ...options });
	return { ...history, ledger: summaries.flat() };
}
