import { formatCount, plural } from "@fanmeter/metering/figures";
import { type ReactNode, useState } from "react";
import { useMediaQuery } from "usehooks-ts";
import type { ConversationDetail, Me } from "../api/types.js";
import { RunPanel } from "../run/run-panel.js";
import { isUnfinished } from "../run/use-run-feed.js";
import { useRoute } from "../session/route.js";
import { useSearch } from "../shell/search.js";
import { TopBar } from "../shell/top-bar.js";
import { ExportButton } from "../ui/export-button.js";
import { formatRunCost, titleOf } from "../ui/figures.js";
import { Composer } from "./composer.js";
import { describeTrouble } from "./receipt.js";
import { StopButton } from "./run-buttons.js";
import { Turn } from "./turn.js";
import { judgeTurn } from "./turn-status.js";
import { useReadingPlace } from "./use-reading-place.js";
import { firstTurnLoaded, type NumberedRun, useTurns } from "./use-turns.js";

const AGENTS_SWITCH_ID = "agents-switch";

type Pane = "chat" | "agents";

interface Props {
	conversation: ConversationDetail;
	me: Me;
	menu: ReactNode;
	/** Null when the first turn is already loaded. */
	onEarlier: (() => void) | null;
}

/** A conversation, with the agents of one turn beside it or, on a narrow screen, behind a switch. */
export function Workspace({ conversation, me, menu, onEarlier }: Props): ReactNode {
	const [picked, pick] = useState<{ runId: string; agentId?: string }>();
	// A turn from another device must not take away the agents that are being read.
	const [heldId, hold] = useState<string>();
	const { turns, reading, activeId, live, shown, feed } = useTurns(conversation, heldId);
	// The events tell of a turn's end before the listing does.
	const stoppable = turns.find(isUnfinished);
	const [pane, setPane] = useState<Pane>("chat");
	const sideBySide = useMediaQuery("(min-width: 920px)");
	const [{ turn: wanted }, { terms }] = [useRoute(), useSearch()];
	const place = useReadingPlace(firstTurnLoaded(conversation), wanted, terms);
	const { scrollRef, contentRef } = place;
	const onSent = (): void => {
		hold(undefined);
		place.scrollToBottom("instant");
	};
	const onRetried = (turn: NumberedRun): void => {
		hold(undefined);
		if (turn === reading.at(-1)) place.scrollToBottom("instant");
		else place.scrollToTurn(turn.number);
	};
	const inspect = (runId: string, agentId?: string): void => {
		pick({ runId, agentId });
		hold(runId);
		setPane("agents");
		// Where there is a switch, the button that was just pressed is about to be hidden.
		document.getElementById(AGENTS_SWITCH_ID)?.focus();
	};
	return (
		<div className="workspace" data-pane={sideBySide ? "both" : pane}>
			<div>
				<TopBar menu={menu} title={titleOf(conversation)} simulated={me.simulated}>
					<ExportButton kind="conversation" id={conversation.id} />
				</TopBar>
				{!sideBySide && shown && (
					<PaneSwitch
						pane={pane}
						run={shown}
						isAsking={turns.some(({ approvals }) => approvals.length > 0)}
						onChange={setPane}
					/>
				)}
			</div>
			<section className="chat" aria-label="Chat">
				<div className="turns" ref={scrollRef}>
					<div ref={contentRef}>
						{onEarlier && (
							<button type="button" className="button quiet earlier" onClick={() => onEarlier()}>
								Show earlier turns
							</button>
						)}
						{reading.map((turn) => (
							<Turn
								key={turn.id}
								turn={turn}
								me={me}
								behind={turn.id !== activeId}
								shown={turn === shown}
								trace={turn.id === activeId ? live.trace : undefined}
								others={turns}
								unfolded={turn.number === wanted && terms.length > 0}
								onInspect={(agentId) => inspect(turn.id, agentId)}
								onRetried={() => onRetried(turn)}
							/>
						))}
					</div>
				</div>
				<Composer
					me={me}
					conversationId={conversation.id}
					onSent={onSent}
					placeholder={stoppable ? "Write the next turn; it waits for this one" : "Reply"}
				>
					{stoppable && <StopButton key={stoppable.id} runId={stoppable.id} />}
				</Composer>
			</section>
			{shown && (
				<RunPanel
					key={shown.id}
					run={shown}
					feed={feed}
					canStop={!sideBySide}
					focus={picked?.runId === shown.id ? picked : undefined}
					onUse={() => hold(shown.id)}
				/>
			)}
			<p className="visually-hidden" role="status">
				{shown && announcement(turns.find(({ id }) => id === activeId) ?? turns.at(-1) ?? shown)}
			</p>
		</div>
	);
}

interface PaneSwitchProps {
	pane: Pane;
	run: NumberedRun;
	isAsking: boolean;
	onChange(pane: Pane): void;
}

function PaneSwitch({ pane, run, isAsking, onChange }: PaneSwitchProps): ReactNode {
	return (
		<div className="pane-switch">
			<button type="button" aria-pressed={pane === "chat"} onClick={() => onChange("chat")}>
				Chat {isAsking && <span className="attention">needs your approval</span>}
			</button>
			<button type="button" id={AGENTS_SWITCH_ID} aria-pressed={pane === "agents"} onClick={() => onChange("agents")}>
				Agents <span className="muted">{`${formatCount(run.agents)} · ${formatRunCost(run)}`}</span>
			</button>
		</div>
	);
}

/** A screen reader hears when a turn starts, asks and ends, and not each word as it streams in. */
function announcement(run: NumberedRun): string {
	const state = `Turn ${run.number}: ${judgeTurn(run).label}.`;
	if (isUnfinished(run)) return state;
	const facts = [
		plural(run.agents, "agent"),
		formatRunCost(run),
		...(run.outcome?.troubles.map(describeTrouble) ?? []),
	];
	return `${state} ${facts.join(", ")}.`;
}
