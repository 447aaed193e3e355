import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const ICONS = { error: CircleAlert, warning: TriangleAlert, plain: Info };

interface Props {
	tone: keyof typeof ICONS;
	/** For part of the record, such as an old failure, which a screen reader should not be interrupted for. */
	quiet?: boolean;
	children: ReactNode;
}

export function Notice({ tone, quiet, children }: Props): ReactNode {
	const Icon = ICONS[tone];
	return (
		<div className="notice" data-tone={tone} role={quiet ? undefined : "alert"}>
			<Icon />
			<p>{children}</p>
		</div>
	);
}
