import { formatCount, shorten } from "@fanmeter/metering/figures";
import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { useMediaQuery } from "usehooks-ts";
import type { Me } from "../api/types.js";
import { Notice } from "../ui/notice.js";
import type { Outgoing } from "./outbox.js";
import { useOutbox } from "./outbox-context.js";
import { useMessageBox } from "./use-message-box.js";

export const MESSAGE_BOX_ID = "message";

/** For a button that is about to go, and would take the keyboard's place on the page with it. */
export function handFocusToMessageBox(): void {
	if (document.activeElement?.matches(":focus-visible")) document.getElementById(MESSAGE_BOX_ID)?.focus();
}

interface Props {
	me: Me;
	conversationId: string | null;
	onSent(conversationId: string): void;
	placeholder: string;
	/** Stands beside the send button. */
	children?: ReactNode;
}

export function Composer({ me, conversationId, onSent, placeholder, children }: Props): ReactNode {
	const { text, outgoing, isSending, edit, send } = useMessageBox({ user: me.user, conversationId }, onSent);
	const maxChars = me.max_message_chars;
	const box = useRef<HTMLTextAreaElement>(null);
	// On a phone, focus raises a keyboard over the page, and that keyboard has no Shift+Enter.
	const touch = useMediaQuery("(pointer: coarse)");
	// Before any key can be lost: the user may be typing as a first message moves the page to its conversation.
	useLayoutEffect(() => {
		if (touch) return;
		box.current?.focus();
		box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
	}, [touch]);

	const excess = text.length - maxChars;
	const ready = text.trim() !== "" && excess <= 0 && !isSending;
	const submit = (event: { preventDefault(): void }): void => {
		event.preventDefault();
		if (ready) void send();
	};
	const onKeyDown = (event: KeyboardEvent): void => {
		if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing && !touch) submit(event);
	};
	return (
		<form className="composer" onSubmit={submit}>
			{outgoing.map((message) => (
				<Sending key={message.idempotency_key} message={message} />
			))}
			{excess > 0 && (
				<Notice tone="warning">
					A message holds at most {formatCount(maxChars)} characters. Cut {formatCount(excess)} to send this one.
				</Notice>
			)}
			<div className="composer-box">
				<textarea
					ref={box}
					id={MESSAGE_BOX_ID}
					aria-label="Message"
					dir="auto"
					rows={2}
					placeholder={placeholder}
					value={text}
					onChange={(event) => edit(event.target.value)}
					onKeyDown={onKeyDown}
				/>
				<div className="composer-actions">
					<span className="muted clip">{!touch && "Enter sends · Shift+Enter adds a line"}</span>
					{children}
					<button type="submit" className="button primary" aria-disabled={!ready}>
						<ArrowUp /> Send
					</button>
				</div>
			</div>
		</form>
	);
}

function Sending({ message }: { message: Outgoing }): ReactNode {
	const [outbox] = useOutbox();
	const { text, trouble, refusal } = message;
	const stopTrying = (): void => {
		handFocusToMessageBox();
		outbox.recall(message);
	};
	if (refusal) return <Notice tone="error">Not sent. {refusal.message} Your message is kept below.</Notice>;
	if (!trouble) return <p className="sending muted clip">Sending “{shorten(text, 80)}”</p>;
	return (
		<Notice tone="warning">
			{trouble.message} “{shorten(text, 40)}” may not have arrived yet. Trying again; it will not be sent twice.{" "}
			<button type="button" className="link" onClick={stopTrying}>
				Stop trying
			</button>
		</Notice>
	);
}
