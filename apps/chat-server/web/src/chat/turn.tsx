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
import { Receipt } from "./receipt.js";
import { RetryButton, StopButton } from "./run-buttons.js";
import { judgeTurn } from "./turn-status.js";
import type { NumberedRun } from "./use-turns.js";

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
	/** The number of the turn that is another try at this one. */
	retriedAs: number | undefined;
	onInspect(agentId?: string): void;
	onRetried(): void;
}

export function Turn({ turn, me, behind, shown, trace, retriedAs, onInspect, onRetried }: Props): ReactNode {
	const { id, number, status, outcome, approvals } = turn;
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
			<Prompt text={turn.prompt} />
			{outcome?.written && <Markdown text={outcome.written} />}
			<Ending run={turn} me={me} />
			{approvals.map((approval) => (
				<ApprovalCard key={approval.tool_call_id} runId={id} approval={approval} goal={findGoal(approval.agent_id)} />
			))}
			{status === "running" && trace && approvals.length === 0 && <Wait trace={trace} />}
			{status === "queued" ? (
				<div className="queued">
					<span className="facts">
						<StatusLabel status={status} />
						<span>{behind ? "Starts after the turn before it" : describeQueue(me)}</span>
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

function describeQueue({ held_today_usd, left_today_usd, max_run_usd, token_budget }: Me): string {
	if (held_today_usd > 0 && left_today_usd < max_run_usd) return "Waiting for budget that your other turns hold";
	return `Waiting for a free worker${token_budget?.held ? ", or for tokens that your other turns hold" : ""}`;
}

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
function Prompt({ text }: { text: string }): ReactNode {
	const [whole, setWhole] = useState(false);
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
