import { type AdviceReport, roughUsd } from "@fanmeter/analysis";
import type { ReactNode } from "react";
import { Fold } from "../parts/fold.js";
import { Section } from "../parts/layout.js";
import { usePaged } from "../parts/paged.js";
import { inertLine, inertText } from "../parts/text.js";

export function ChangeSection({ report: { advice, says } }: { report: AdviceReport }): ReactNode {
	const { shown, rest } = usePaged(advice, "changes", 3);
	return (
		<Section title="What to change" note={says.advice}>
			<ol className="changes">
				{shown.map(({ code, source, scope, title, message, action, saves_usd, basis }) => (
					<li key={`${code} ${source} ${scope}`}>
						<p className="saving">
							<small>{basis === "ceiling" ? "saves at most" : "saves"}</small> {roughUsd(saves_usd)}
						</p>
						<div>
							<h3>{inertLine(title)}</h3>
							<p className="muted">{inertLine(message)}</p>
							<p className="remedy">{inertText(action)}</p>
						</div>
					</li>
				))}
			</ol>
			{rest}
			<Fold summary="How far to trust this">
				{() => (
					<ul className="muted">
						{says.trust.map((line) => (
							<li key={line}>{line}</li>
						))}
					</ul>
				)}
			</Fold>
		</Section>
	);
}
