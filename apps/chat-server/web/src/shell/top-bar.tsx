import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { useDocumentTitle } from "usehooks-ts";

interface Props {
	menu: ReactNode;
	title: string;
	simulated: boolean;
	children?: ReactNode;
}

export function TopBar({ menu, title, simulated, children }: Props): ReactNode {
	useDocumentTitle(`${title} · fanmeter`, { preserveTitleOnUnmount: false });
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
