import { formatCount, plural } from "@fanmeter/metering/figures";
import { STATUS_LABELS } from "@fanmeter/viewer";
import { type ReactNode, useState } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { useMediaQuery } from "usehooks-ts";
import type { ConversationDetail, Me } from "../api/types.js";
import { RunPanel } from "../run/run-panel.js";
import { isUnfinished } from "../run/use-run-feed.js";
import { TopBar } from "../shell/top-bar.js";
import { ExportButton } from "../ui/export-button.js";
import { formatRunCost, titleOf } from "../ui/figures.js";
import { Composer } from "./composer.js";
import { StopButton } from "./stop-button.js";
import { Turn } from "./turn.js";
import { type NumberedRun, useTurns } from "./use-turns.js";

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
	const [pickedId, pick] = useState<string | null>(null);
	const { turns, activeId, shown, feed } = useTurns(conversation, pickedId);
	// The events tell of a turn's end before the listing does.
	const stoppable = turns.find(isUnfinished);
	const [pane, setPane] = useState<Pane>("chat");
	const sideBySide = useMediaQuery("(min-width: 920px)");
	const { scrollRef, contentRef, scrollToBottom } = useStickToBottom({ initial: "instant", resize: "instant" });
	const onSent = (): void => {
		pick(null);
		scrollToBottom("instant");
	};
	const inspect = (id: string): void => {
		pick(id);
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
				{!sideBySide && shown && <PaneSwitch pane={pane} run={shown} onChange={setPane} />}
			</div>
			<section className="chat" aria-label="Chat">
				<div className="turns" ref={scrollRef}>
					<div ref={contentRef}>
						{onEarlier && (
							<button type="button" className="button quiet" onClick={() => onEarlier()}>
								Show earlier turns
							</button>
						)}
						{turns.map((turn) => (
							<Turn
								key={turn.id}
								turn={turn}
								behind={turn.id !== activeId}
								shown={turn === shown}
								onInspect={inspect}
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
			{shown && <RunPanel key={shown.id} run={shown} feed={feed} canStop={!sideBySide} />}
			<p className="visually-hidden" role="status">
				{shown && announcement(turns.find(({ id }) => id === activeId) ?? turns.at(-1) ?? shown)}
			</p>
		</div>
	);
}

function PaneSwitch({ pane, run, onChange }: { pane: Pane; run: NumberedRun; onChange(pane: Pane): void }): ReactNode {
	return (
		<div className="pane-switch">
			<button type="button" aria-pressed={pane === "chat"} onClick={() => onChange("chat")}>
				Chat
			</button>
			<button type="button" id={AGENTS_SWITCH_ID} aria-pressed={pane === "agents"} onClick={() => onChange("agents")}>
				Agents <span className="muted">{`${formatCount(run.agents)} · ${formatRunCost(run)}`}</span>
			</button>
		</div>
	);
}

/** A screen reader hears when a turn starts and ends, and not each word as it streams in. */
function announcement(run: NumberedRun): string {
	const state = `Turn ${run.number}: ${STATUS_LABELS[run.status]}.`;
	return isUnfinished(run) ? state : `${state} ${plural(run.agents, "agent")}, ${formatRunCost(run)}.`;
}
