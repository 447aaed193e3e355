import { Square } from "lucide-react";
import type { ReactNode } from "react";
import { useStop } from "../api/queries.js";
import { Notice } from "../ui/notice.js";
import { MESSAGE_BOX_ID } from "./composer.js";

export function StopButton({ runId, label = "Stop" }: { runId: string; label?: string }): ReactNode {
	const { mutate, isPending, error } = useStop(runId);
	const stop = (): void => {
		if (!isPending) mutate();
		// This button is about to go, and would take the keyboard's place on the page with it.
		if (document.activeElement?.matches(":focus-visible")) document.getElementById(MESSAGE_BOX_ID)?.focus();
	};
	return (
		<div className="action">
			<button type="button" className="button" aria-disabled={isPending} onClick={stop}>
				<Square className="stop-icon" /> {isPending ? "Stopping…" : label}
			</button>
			{error && <Notice tone="error">Not stopped. {error.message}</Notice>}
		</div>
	);
}
