import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
	menu: ReactNode;
	title: string;
	simulated: boolean;
	children?: ReactNode;
}

/** The title stays out of the tab's own, which the browser would keep in its history after a sign-out. */
export function TopBar({ menu, title, simulated, children }: Props): ReactNode {
	return (
		<>
			<header className="bar top-bar">
				{menu}
				<h1 className="clip" dir="auto">
					{title}
				</h1>
				{children}
			</header>
			{simulated && (
				<p className="simulated">
					<FlaskConical />
					<span>
						<strong>Simulated model.</strong> Replies, times and costs are made up, and nothing is billed.
					</span>
				</p>
			)}
		</>
	);
}
