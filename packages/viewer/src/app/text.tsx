import { createContext, type ReactNode, useContext } from "react";
import { Excerpt } from "../parts/fold.js";
import { type CallProps, CallText } from "../run/tool-calls.js";
import { useApi } from "./api.js";

/** The id of the session that is on show. */
export const SessionId = createContext("");

/** A call's input and output, read from its transcript once the call is unfolded. */
export function LoadedCallText({ call, ...props }: CallProps): ReactNode {
	const { data, error } = useApi(
		"call",
		{ session: useContext(SessionId), agent: call.agent_id, call: call.id },
		({ output }) => output !== null,
	);
	if (data) return <CallText call={{ ...call, ...data }} {...props} />;
	const subject = call.command ?? call.paths?.join("\n");
	return (
		<>
			{error && subject && <Excerpt text={subject} />}
			<p className="note">{error?.message ?? "Reading the transcript…"}</p>
		</>
	);
}
