import type { Warning } from "@fanmeter/analysis";
import type { ReactNode } from "react";
import { Scope } from "./kept.js";
import { usePaged } from "./paged.js";
import { inertLine } from "./text.js";

export function Section({
	title,
	name = title,
	note,
	children,
}: {
	title: string;
	/** What it is remembered by, where its title changes as a session runs. */
	name?: string;
	note?: ReactNode;
	children?: ReactNode;
}): ReactNode {
	return (
		<section className="card" aria-label={title}>
			<h2>{title}</h2>
			{note && <p className="note">{note}</p>}
			<Scope value={name}>{children}</Scope>
		</section>
	);
}

/** A figure never breaks from its unit. */
export function Headline({ children }: { children: string }): ReactNode {
	const text = inertLine(children).replace(/(\d) (s|min|h|KB)\b/g, "$1\u00a0$2");
	return (
		<h1 dir="auto" tabIndex={-1}>
			{/* biome-ignore lint/suspicious/noArrayIndexKey: the parts hold no state */}
			{text.split(/(\d{4}-\d\d-\d\d)/).map((part, at) => (at % 2 === 0 ? part : <time key={at}>{part}</time>))}
		</h1>
	);
}

export function Figure({ name, value, children }: { name: string; value: string; children?: ReactNode }): ReactNode {
	return (
		<div>
			<dt>{name}</dt>
			<dd className="figure">{value}</dd>
			<dd className="figure-note">{children}</dd>
		</div>
	);
}

/** Takes, for each run or session on show, whether it was simulated. */
export function SimulationNotice({ simulated }: { simulated: boolean[] }): ReactNode {
	const count = simulated.filter(Boolean).length;
	if (count === 0) return null;
	return (
		<p className="callout caution">
			{count === simulated.length
				? "Simulated: no real model produced these figures."
				: `Simulated in part: no real model took part in ${count} of these ${simulated.length} sessions.`}
		</p>
	);
}

export function Warnings({ warnings, title = "Warnings" }: { warnings: Warning[]; title?: string }): ReactNode {
	const { shown, rest } = usePaged([...new Map(warnings.map((one) => [one.code + one.message, one]))], "warnings");
	if (warnings.length === 0) return null;
	return (
		<Section title={title}>
			<ul>
				{shown.map(([key, { code, message }]) => (
					<li key={key}>
						<code>{inertLine(code)}</code> {inertLine(message)}
					</li>
				))}
			</ul>
			{rest}
		</Section>
	);
}

export function Pairs({ pairs }: { pairs: { name: string; value: string }[] }): ReactNode {
	return (
		<dl className="pairs">
			{pairs.map(({ name, value }) => (
				<div key={name}>
					<dt>{name}</dt>
					<dd>{inertLine(value)}</dd>
				</div>
			))}
		</dl>
	);
}
