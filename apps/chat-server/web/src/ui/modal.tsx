import { type ReactNode, useEffect, useRef } from "react";

interface Props {
	label: string;
	className: string;
	onClose(): void;
	children: ReactNode;
}

/** The browser's own dialog, which traps focus, closes on Escape and gives focus back. */
export function Modal({ label, className, onClose, children }: Props): ReactNode {
	const dialog = useRef<HTMLDialogElement>(null);
	useEffect(() => dialog.current?.showModal(), []);
	return (
		<dialog
			ref={dialog}
			className={className}
			aria-label={label}
			closedby="any"
			// React passes a nested dialog's close event up to this one.
			onClose={(event) => event.target === dialog.current && onClose()}
		>
			{children}
		</dialog>
	);
}
