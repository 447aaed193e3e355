import { Play } from "lucide-react";
import { nanoid } from "nanoid";
import { type ReactNode, useState } from "react";
import { useIsMounted } from "usehooks-ts";
import type { Me } from "../api/types.js";
import { conversationHref } from "../session/route.js";
import { TopBar } from "../shell/top-bar.js";
import { Composer } from "./composer.js";
import { useOutbox } from "./outbox-context.js";

const EXAMPLE = `Plan the launch of a small API. Delegate each line.
- Compare three pricing models
- Review the risks
  - Security and abuse
  - Load on launch day
  - Data retention
- Prepare the docs
  - Quick start
  - Error reference
- Draft the announcement`;

function open(conversationId: string): void {
	location.hash = conversationHref(conversationId);
}

export function Welcome({ me, menu }: { me: Me; menu: ReactNode }): ReactNode {
	return (
		<>
			<TopBar menu={menu} title="New conversation" simulated={me.simulated} />
			<div className="chat">
				<div className="welcome">
					<div>
						<h2>See what delegation costs, as it happens</h2>
						<p className="muted">
							{me.simulated
								? "The simulator hands each line of a list to a subagent, which hands on the lines indented under it."
								: "The agent can hand parts of a task to subagents, which can hand on parts of their own."}{" "}
							Every agent's time and cost appear beside the reply.
						</p>
						<Example />
					</div>
				</div>
				<Composer me={me} conversationId={null} onSent={open} placeholder="Give the agent a task" />
			</div>
		</>
	);
}

/** Starts a conversation of its own, and leaves the user's draft alone. */
function Example(): ReactNode {
	const [outbox, messages] = useOutbox();
	const isMounted = useIsMounted();
	const [message] = useState(() => ({ text: EXAMPLE, idempotency_key: nanoid(), conversationId: null }));
	const isSending = messages.some(({ text, refusal }) => text === EXAMPLE && !refusal);
	const run = async (): Promise<void> => {
		const conversationId = isSending ? undefined : await outbox.send(message);
		if (conversationId !== undefined && isMounted()) open(conversationId);
	};
	return (
		<div className="example">
			<pre>{EXAMPLE}</pre>
			<button type="button" className="button" aria-disabled={isSending} onClick={run}>
				<Play /> Run this example
			</button>
		</div>
	);
}
