import { Hand } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../api/queries.js";
import type { Answer, Approval } from "../api/types.js";
import { usePress } from "../api/use-press.js";
import { Notice } from "../ui/notice.js";
import { handFocusToMessageBox } from "./composer.js";
import { listFields } from "./tool-input.js";
import type { SameCall } from "./work-done.js";

interface Props {
	runId: string;
	approval: Approval;
	/** The task of the subagent that asks. Undefined for the main agent. */
	goal: string | undefined;
	earlier: SameCall | undefined;
}

export function ApprovalCard({ runId, approval: { tool_call_id, name, input }, goal, earlier }: Props): ReactNode {
	const client = useClient();
	const [reason, setReason] = useState("");
	const [given, setGiven] = useState<boolean>();
	const { press, isHeld, error } = usePress(async (body: Answer) => {
		await client.fetch(`runs/${runId}/approvals`, { method: "POST", body });
		setGiven(body.approved);
	});
	const answer = (approved: boolean): void => {
		handFocusToMessageBox();
		press({ tool_call_id, approved, reason: (!approved && reason.trim()) || undefined });
	};
	return (
		<fieldset className="approval" aria-label={`Approval for ${name}`}>
			<h3>
				<Hand /> Allow <code>{name}</code>?
			</h3>
			{goal && (
				<p className="muted clip" title={goal}>
					Asked by the subagent for “<bdi>{goal}</bdi>”
				</p>
			)}
			{earlier && (
				<Notice tone="warning" quiet>
					This same call {earlier.status === "ran" ? "already ran" : "may have taken effect"} in turn {earlier.turn}.
					Approving runs it again.
				</Notice>
			)}
			<dl>
				{listFields(input).map(({ name, text }) => (
					<div key={name}>
						<dt>{name}</dt>
						<dd>
							{/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
							<pre tabIndex={0}>{text}</pre>
						</dd>
					</div>
				))}
			</dl>
			{error && <Notice tone="error">Not answered. {error.message}</Notice>}
			{given === undefined ? (
				<div className="answers">
					<input
						aria-label="Why not, for the agent"
						placeholder="If not, why (optional)"
						maxLength={2000}
						value={reason}
						onChange={({ target }) => setReason(target.value)}
					/>
					<button type="button" className="button" aria-disabled={isHeld} onClick={() => answer(false)}>
						Deny
					</button>
					<button type="button" className="button primary" aria-disabled={isHeld} onClick={() => answer(true)}>
						Approve
					</button>
				</div>
			) : (
				<p className="muted">{given ? "Approved." : "Denied."} The turn goes on shortly.</p>
			)}
		</fieldset>
	);
}
