import { Check, Copy } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import { useTimeout } from "usehooks-ts";
import { IconButton } from "./icon-button.js";

const COPIED_MS = 2000;

/** Stands right after the element that shows `text`. */
export function CopyButton({ text }: { text: string }): ReactNode {
	const [copied, setCopied] = useState(false);
	useTimeout(() => setCopied(false), copied ? COPIED_MS : null);
	const copy = async ({ currentTarget: { previousElementSibling: shown } }: MouseEvent): Promise<void> => {
		try {
			await navigator.clipboard.writeText(text);
			setCopied(true);
		} catch {
			// A page on plain HTTP has no clipboard, so the text is selected for the user's own copy.
			if (shown) getSelection()?.selectAllChildren(shown);
		}
	};
	return <IconButton icon={copied ? Check : Copy} label={copied ? "Copied" : "Copy code"} onClick={copy} />;
}
