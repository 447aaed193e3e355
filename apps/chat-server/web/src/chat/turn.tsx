import { formatSeconds, plural } from "@fanmeter/metering/figures";
import { StatusLabel } from "@fanmeter/viewer";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatRunCost } from "../ui/figures.js";
import { Markdown } from "../ui/markdown.js";
import { Notice } from "../ui/notice.js";
import { StopButton } from "./stop-button.js";
import type { NumberedRun } from "./use-turns.js";

interface Props {
	turn: NumberedRun;
	/** Whether, if it is queued, it waits for an earlier turn. */
	behind: boolean;
	/** Whether its agents are the ones on show. */
	shown: boolean;
	onInspect(runId: string): void;
}

export function Turn({ turn, behind, shown, onInspect }: Props): ReactNode {
	const { number, status, started_at, finished_at } = turn;
	return (
		<article className="turn" aria-label={`Turn ${number}`} aria-busy={status === "running"}>
			<h2 className="visually-hidden">Turn {number}</h2>
			<Prompt text={turn.prompt} />
			{turn.reply && <Markdown text={turn.reply} />}
			{status === "failed" && (
				<Notice tone="error" quiet>
					<strong>This run failed.</strong> {turn.error}
				</Notice>
			)}
			{status === "limit" && (
				<Notice tone="warning" quiet>
					<strong>This run hit a limit.</strong> {turn.error}
				</Notice>
			)}
			{status === "queued" ? (
				<div className="queued">
					<span className="facts">
						<StatusLabel status={status} />
						<span>
							{behind
								? "Starts after the turn before it"
								: "Waiting for a free worker, or for budget that other runs hold"}
						</span>
					</span>
					{behind && <StopButton runId={turn.id} label="Cancel" />}
				</div>
			) : (
				<button type="button" className="receipt" aria-current={shown} onClick={() => onInspect(turn.id)}>
					<span className="visually-hidden">Show the agents of turn {number}: </span>
					<span className="facts">
						<StatusLabel status={status} />
						<span>{plural(turn.agents, "agent")}</span>
						{started_at !== null && finished_at !== null && (
							<span>{formatSeconds((finished_at - started_at) / 1000)}</span>
						)}
						<span>{formatRunCost(turn)}</span>
						{turn.simulated && <span>simulated</span>}
					</span>
					<ChevronRight />
				</button>
			)}
		</article>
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
