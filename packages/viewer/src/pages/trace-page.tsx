import { countAgents, growBill, type Trace } from "@fanmeter/analysis";
import { formatSeconds, formatSpend, plural } from "@fanmeter/metering/figures";
import { sort, sum } from "d3-array";
import type { ReactNode } from "react";
import { BillSection } from "../bill/history-bill.js";
import { Excerpt, Fold } from "../parts/fold.js";
import { Headline, Section, Warnings } from "../parts/layout.js";
import type { AgentActivity } from "../run/activity.js";
import { AgentDetail, AgentFacts, AgentTask } from "../run/agent-detail.js";
import { CallList } from "../run/call-list.js";
import { Clock } from "../run/clock.js";
import { PaperTree } from "../run/paper-tree.js";
import { RunFigures } from "../run/run-figures.js";
import type { TreeProps } from "../run/tree-frame.js";
import { MainContexts } from "../session/context.js";
import { DelegationSection } from "../session/delegations.js";
import { Endings, HeldUp } from "../session/findings.js";
import { listActivities, listCalls } from "../session/lists.js";
import { CostSection, ToolSection } from "../session/spending.js";
import { TouchingSection } from "../session/touching.js";
import { WhySection } from "../session/why.js";
import { shareableTrace } from "../share/trace.js";
import { MOST_RUNS } from "../share/trim.js";
import { type PageOptions, renderPage } from "./page.js";

const MOST_RESULTS = 10;
/** Past this many agents, their requests and calls would make the file too large to mail. */
const MOST_IN_FULL = 200;

export function renderTracePage(whole: Trace, { detail }: PageOptions = {}): string {
	const trace = detail ? whole : shareableTrace(whole);
	const runs = listActivities(trace).map((activity) => ({ activity, clock: new Clock(activity) }));
	const agents = runs.flatMap(({ activity }) => [...activity.agents.values()]);
	// Past the limit a run may come without its steps, so no figure may rest on those.
	const hasSteps = ({ activity }: TreeProps): boolean =>
		[...activity.agents.values()].every(({ agent, requests }) => requests.length > 0 || agent.own.requests === 0);
	const drawn = runs.filter(hasSteps).slice(0, MOST_RUNS);
	const isWhole = drawn.length === runs.length;
	const bill = growBill(trace.causes ?? []);
	const dearest = sort(
		listCalls(runs).filter(({ call }) => call.result),
		({ call }) => -(call.result?.cost_usd ?? 0),
	).slice(0, MOST_RESULTS);
	const children = (
		<>
			<Headline>{summarise(trace, runs)}</Headline>
			<Endings runs={trace.runs} />
			{isWhole && <HeldUp runs={runs} />}
			{isWhole && <RunFigures runs={runs} total={trace.total} />}
			{trace.touching && <TouchingSection touching={trace.touching} agents={agents} />}
			{isWhole ? (
				<WhySection trace={trace} bill={bill} calls={[]} />
			) : (
				<BillSection bill={bill} simulated={trace.simulated} />
			)}
			{runs.length === 1 && <MainContexts runs={runs} />}
			{isWhole && dearest.length > 0 && (
				<Section title="The dearest results" note="Each from its first write to the last request that carried it.">
					<CallList name="dearest" calls={dearest} firstOrder="Cost" />
				</Section>
			)}
			{drawn.map((run, index) => (
				<RunSection
					key={run.activity.run.root_id ?? index}
					title={runs.length > 1 ? `Run ${index + 1}` : "Agents"}
					inFull={agents.length <= MOST_IN_FULL}
					{...run}
				/>
			))}
			{!isWhole && (
				<p className="note">Only the first {drawn.length} runs are drawn. Trace fewer files to see the rest.</p>
			)}
			<DelegationSection delegations={trace.delegations ?? []} agents={agents} />
			<CostSection trace={trace} agents={agents} />
			{isWhole && <ToolSection runs={runs} />}
			<Warnings warnings={trace.warnings} />
		</>
	);
	return renderPage({ command: "trace", detail, simulated: trace.runs.map((run) => run.simulated), children });
}

function summarise({ agents, total }: Trace, runs: TreeProps[]): string {
	const who = `${plural(countAgents(agents), "agent")}${runs.length > 1 ? ` in ${plural(runs.length, "run")}` : ""}`;
	const isTimed = runs.some(({ clock }) => clock.isSet);
	const time = isTimed ? `took ${formatSeconds(sum(runs, ({ clock }) => clock.wallSeconds))} and ` : "";
	const cost = total.cost_usd === 0 && total.unpriced_requests > 0 ? null : formatSpend(total);
	return `${who} ${time}${cost === null ? "used a model with no known price" : cost === "unknown" ? "left no record of usage" : `cost ${cost}`}.`;
}

function RunSection({ title, inFull, activity, clock }: TreeProps & { title: string; inFull: boolean }): ReactNode {
	const { project, prompt, reply, error } = activity.run;
	const texts = Object.entries({ Project: project, Prompt: prompt, Reply: reply, Error: error });
	const detail = (one: AgentActivity): ReactNode => (
		<div className="agent-detail">
			{inFull ? (
				<AgentDetail activity={one} clock={clock} />
			) : (
				<>
					<AgentFacts activity={one} clock={clock} />
					{one.agent.goal && <AgentTask activity={one} />}
				</>
			)}
		</div>
	);
	return (
		<Section title={title} note="Open a row for more about that agent.">
			{texts.map(
				([name, text]) =>
					text && (
						<Fold key={name} summary={name}>
							{() => <Excerpt text={text} />}
						</Fold>
					),
			)}
			<PaperTree activity={activity} clock={clock} detail={detail} />
		</Section>
	);
}
