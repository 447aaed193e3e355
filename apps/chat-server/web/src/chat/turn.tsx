import type { Trace } from "@fanmeter/analysis";
import { formatClock } from "@fanmeter/metering/figures";
import { describeWait, StatusLabel } from "@fanmeter/viewer";
import { Hourglass } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Me, Run } from "../api/types.js";
import { useNow } from "../run/use-now.js";
import { isUnfinished } from "../run/use-run-feed.js";
import { Markdown } from "../ui/markdown.js";
import { Notice } from "../ui/notice.js";
import { ApprovalCard } from "./approval-card.js";
import { BackgroundTasks } from "./background-tasks.js";
import { QueueCause } from "./queue-cause.js";
import { Receipt } from "./receipt.js";
import { RetryButton, StopButton } from "./run-buttons.js";
import { judgeTurn } from "./turn-status.js";
import type { NumberedRun } from "./use-turns.js";
import { findSameCall, WorkDone } from "./work-done.js";

const DAY_MS = 86_400_000;

interface Props {
	turn: NumberedRun;
	me: Me;
	/** Whether, if it is queued, it waits for an earlier turn. */
	behind: boolean;
	/** Whether its agents are the ones on show. */
	shown: boolean;
	/** Of the turn that is running. */
	trace: Trace | undefined;
	/** The conversation's turns, as far as they are loaded. */
	others: NumberedRun[];
	/** Whether a search led to it, so that none of its text may be hidden. */
	unfolded: boolean;
	onInspect(agentId?: string): void;
	onRetried(): void;
}

export function Turn({ turn, me, behind, shown, trace, others, unfolded, onInspect, onRetried }: Props): ReactNode {
	const { id, number, status, outcome, approvals } = turn;
	const retriedAs = others.find(({ retry_of }) => retry_of === id)?.number;
	const wentWrong = !isUnfinished(turn) && judgeTurn(turn).looks !== "completed";
	const findGoal = (agentId: string): string | undefined =>
		trace?.agents.find((agent) => agent.id === agentId && agent.parent_id !== null)?.goal;
	return (
		<article
			className="turn"
			aria-label={`Turn ${number}`}
			aria-busy={status === "running"}
			data-turn={number}
			tabIndex={-1}
		>
			<h2 className="visually-hidden">Turn {number}</h2>
			{turn.retry_of && (
				<p className="muted aside-line">
					Another try at {nameTurn(others.find((other) => other.id === turn.retry_of))}
				</p>
			)}
			<Prompt text={turn.prompt} unfolded={unfolded} />
			{outcome?.left_out && (
				<Notice tone="plain" quiet>
					{outcome.left_out}
				</Notice>
			)}
			{outcome && outcome.restarts.length > 0 && (
				<Notice tone="plain" quiet>
					The reply broke off and was started again{outcome.restarts.length > 1 && ` ${outcome.restarts.length} times`}.{" "}
					{outcome.restarts.at(-1)}
				</Notice>
			)}
			{outcome?.written && <Markdown text={outcome.written} />}
			{outcome && (
				<WorkDone outcome={outcome} isKept={!isUnfinished(turn) && status !== "completed"} onInspect={onInspect} />
			)}
			<Ending run={turn} me={me} />
			{approvals.map((approval) => (
				<ApprovalCard
					key={approval.tool_call_id}
					runId={id}
					approval={approval}
					goal={findGoal(approval.agent_id)}
					earlier={findSameCall(others, approval)}
				/>
			))}
			{status === "running" && trace && <BackgroundTasks runId={id} trace={trace} onInspect={onInspect} />}
			{status === "running" && trace && approvals.length === 0 && <Wait trace={trace} />}
			{status === "queued" ? (
				<div className="queued">
					<span className="facts">
						<StatusLabel status={status} />
						{behind ? (
							<span>Starts after the turn before it</span>
						) : (
							<QueueCause me={me} conversationId={turn.conversation_id} />
						)}
					</span>
					{behind && <StopButton runId={id} label="Cancel" />}
				</div>
			) : (
				<Receipt turn={turn} shown={shown} onInspect={onInspect}>
					{retriedAs !== undefined && <span className="muted">Retried as turn {retriedAs}</span>}
					{retriedAs === undefined && wentWrong && <RetryButton runId={id} onSent={onRetried} />}
				</Receipt>
			)}
		</article>
	);
}

const nameTurn = (turn: NumberedRun | undefined): string => (turn ? `turn ${turn.number}` : "an earlier turn");

function Ending({ run: { status, error, outcome, started_at }, me }: { run: Run; me: Me }): ReactNode {
	if (status !== "failed" && status !== "limit") return null;
	const isToday = (started_at ?? 0) >= me.budget_resets_at - DAY_MS;
	return (
		<Notice tone={status === "failed" ? "error" : "warning"} quiet>
			<strong>{status === "failed" ? "This run failed." : "This run hit a limit."}</strong> {error}
			{outcome?.limit?.startsWith("daily_") && isToday && ` It resets at ${formatClock(me.budget_resets_at)}.`}
		</Notice>
	);
}

function Wait({ trace }: { trace: Trace }): ReactNode {
	const wait = describeWait(trace, useNow(1000));
	if (wait === null) return null;
	return (
		<p className="wait attention">
			<Hourglass /> {wait}
		</p>
	);
}

/** A pasted file would bury the replies around it, so only its start shows until it is asked for. */
function Prompt({ text, unfolded }: { text: string; unfolded: boolean }): ReactNode {
	const [chosen, setWhole] = useState<boolean>();
	const whole = chosen ?? unfolded;
	const start = /^.{0,1500}/su.exec(text.split("\n", 16).join("\n"))?.[0] ?? "";
	const isLong = start.length < text.trimEnd().length;
	return (
		<div className="prompt">
			<p className="plain-text" dir="auto">
				{isLong && !whole ? `${start}…` : text}
			</p>
			{isLong && (
				<button type="button" className="muted" onClick={() => setWhole(!whole)}>
					{whole ? "Show less" : "Show the whole message"}
				</button>
			)}
		</div>
	);
}
