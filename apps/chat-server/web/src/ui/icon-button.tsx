import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type Props = { icon: LucideIcon; label: string } & ComponentProps<"button">;

export function IconButton({ icon: Icon, label, ...button }: Props): ReactNode {
	return (
		<button type="button" className="icon-button" aria-label={label} title={label} {...button}>
			<Icon />
		</button>
	);
}
