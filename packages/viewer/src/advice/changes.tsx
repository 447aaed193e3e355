import { type Advice, type AdviceReport, describeSize, roughTokens, roughUsd } from "@fanmeter/analysis";
import { formatCount, shortenIds } from "@fanmeter/metering/figures";
import { sort } from "d3-array";
import type { ReactNode } from "react";
import { Fold } from "../parts/fold.js";
import { Section } from "../parts/layout.js";
import { Link } from "../parts/links.js";
import { usePaged } from "../parts/paged.js";
import { inertLine, inertText } from "../parts/text.js";

const VERBS = { replay: "saves", estimate: "saves about", ceiling: "saves at most" };

interface Props {
	report: AdviceReport;
	/** For each piece of advice, the command that applies it, if any does. */
	commands?: (string | null)[];
}

export function ChangeSection({ report: { advice, applied, says, people }, commands = [] }: Props): ReactNode {
	// In order of trust, a team's list would begin with everyone's smallest change.
	const ordered =
		people.length > 1
			? sort(
					advice,
					({ basis }) => basis === "ceiling",
					({ saves_usd }) => -saves_usd,
				)
			: advice;
	const { shown, rest } = usePaged(ordered, "changes", 3);
	const isMixed = new Set(advice.map(({ source }) => source)).size > 1;
	return (
		<Section title="What to change" note={says.target ?? says.advice}>
			{applied.map(({ at, code, says }) => (
				<p key={at + code} className="callout good">
					{inertLine(says)}
				</p>
			))}
			<ol className="changes">
				{shown.map((one) => (
					<Change
						key={`${one.user} ${one.code} ${one.source} ${one.scope}`}
						advice={one}
						command={commands[advice.indexOf(one)]}
						namesClient={isMixed}
					/>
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

function Change({
	advice,
	command,
	namesClient,
}: {
	advice: Advice;
	command?: string | null;
	namesClient: boolean;
}): ReactNode {
	const { code, user, source, scope, title, message, action, saves_usd, basis, stretches = [] } = advice;
	const whose = [user, namesClient && source].filter(Boolean).join(", ");
	const edit = <p className="remedy">{inertText(action)}</p>;
	return (
		<li>
			<p className="saving">
				<small>{VERBS[basis]}</small> {roughUsd(saves_usd)}
			</p>
			<div>
				<h3>
					{inertLine(title)} {whose && <span className="aside">{inertLine(whose)}</span>}
				</h3>
				<p className="muted">
					{inertLine(message)} It {describeSize(advice).replace(/^at most/, "saves at most")}.
				</p>
				{command && (
					<p className="apply">
						<code>{inertLine(command)}</code>
					</p>
				)}
				{command ? (
					<Fold
						name={`${user} ${code} ${source} ${scope}`}
						summary={stretches.length > 0 ? "The edit, and where it would have saved most" : "The edit"}
					>
						{() => (
							<>
								{edit}
								<Stretches stretches={stretches} />
							</>
						)}
					</Fold>
				) : (
					edit
				)}
			</div>
		</li>
	);
}

function Stretches({ stretches }: { stretches: NonNullable<Advice["stretches"]> }): ReactNode {
	if (stretches.length === 0) return null;
	const shortenId = shortenIds(stretches.map(({ session_id }) => session_id));
	return (
		<ul className="stretches">
			{stretches.map(({ session_id, first_request, last_request, tokens, later_requests, saves_usd }) => (
				<li key={`${session_id} ${first_request}`}>
					{roughUsd(saves_usd)} in{" "}
					<Link to={{ session: session_id }}>
						<code>{inertLine(shortenId(session_id))}</code>
					</Link>
					: requests {formatCount(first_request + 1)} to {formatCount(last_request + 1)} read {roughTokens(tokens)}{" "}
					tokens, which {formatCount(later_requests)} more carried.
				</li>
			))}
		</ul>
	);
}
