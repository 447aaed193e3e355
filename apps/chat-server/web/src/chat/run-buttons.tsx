import { RotateCcw, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useClient } from "../api/queries.js";
import { usePress } from "../api/use-press.js";
import { Notice } from "../ui/notice.js";
import { handFocusToMessageBox } from "./composer.js";

interface StopProps {
	runId: string;
	/** To stop one subagent, and not the whole turn. */
	agentId?: string;
	label?: string;
}

export function StopButton({ runId, agentId, label = "Stop" }: StopProps): ReactNode {
	const client = useClient();
	const path = `runs/${runId}${agentId ? `/agents/${encodeURIComponent(agentId)}` : ""}/cancel`;
	const { press, isPending, isHeld, error } = usePress(() => client.fetch(path, { method: "POST" }));
	const stop = (): void => {
		handFocusToMessageBox();
		press();
	};
	return (
		<div className="action">
			<button type="button" className="button" aria-disabled={isHeld} onClick={stop}>
				<Square className="stop-icon" /> {isPending ? "Stopping…" : label}
			</button>
			{error && <Notice tone="error">Not stopped. {error.message}</Notice>}
		</div>
	);
}

export function RetryButton({ runId, onSent }: { runId: string; onSent(): void }): ReactNode {
	const client = useClient();
	const { press, isHeld, error } = usePress(() => client.json(`runs/${runId}/retry`, { method: "POST" }).then(onSent));
	const retry = (): void => {
		handFocusToMessageBox();
		press();
	};
	return (
		<>
			<button
				type="button"
				className="button"
				title="Send this message again, as a new turn"
				aria-disabled={isHeld}
				onClick={retry}
			>
				<RotateCcw /> Retry
			</button>
			{error && <Notice tone="error">Not retried. {error.message}</Notice>}
		</>
	);
}
