import type { TraceCall } from "@fanmeter/analysis";
import { formatCompact, formatUsd, plural } from "@fanmeter/metering/figures";
import { sort } from "d3-array";
import { type ComponentType, createContext, type ReactNode, useContext, useMemo } from "react";
import { shortenPath } from "../bill/parts.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { usePaged } from "../parts/paged.js";
import { useOnPaper } from "../parts/paper.js";
import { SortButton } from "../parts/sort-button.js";
import { firstLine, inertLine } from "../parts/text.js";
import { type CallProps, CallStatus, CallText } from "./tool-calls.js";

/** Draws a call's input and output, for a page that loads them only when they are asked for. */
export const CallLoader = createContext<ComponentType<CallProps> | null>(null);

const ORDERS = {
	Order: () => 0,
	Size: ({ call }: CallProps) => -(call.result?.tokens ?? 0),
	Cost: ({ call }: CallProps) => -(call.result?.cost_usd ?? 0),
};

type Order = keyof typeof ORDERS;

interface Props {
	/** What its order and length are remembered by. */
	name: string;
	calls: CallProps[];
	firstOrder?: Order;
	first?: number;
	/** Leaves out how each call ended, for a narrow column. */
	brief?: boolean;
}

/** Tool calls, each of which unfolds to its input and output where the page has them. */
export function CallList({ name, calls, firstOrder = "Order", first, brief }: Props): ReactNode {
	const [order, setOrder] = useKept<Order>(`order of ${name}`, firstOrder);
	const sorted = useMemo(() => sort(calls, ORDERS[order]), [calls, order]);
	const { shown, rest } = usePaged(sorted, "tool calls", first, name);
	const [Loader, onPaper] = [useContext(CallLoader), useOnPaper()];
	const isSortable = !onPaper && calls.length > 1 && calls.some(({ call }) => call.result);
	return (
		<div className="calls">
			{isSortable && (
				<p className="call-orders">
					{(Object.keys(ORDERS) as Order[]).map((title) => (
						<SortButton
							key={title}
							title={title}
							direction={title === order ? "descending" : undefined}
							onPress={() => setOrder(title)}
						/>
					))}
				</p>
			)}
			{shown.map((listed) => {
				const { id, input } = listed.call;
				const Text = input === undefined ? !onPaper && Loader : CallText;
				const cells = <CallCells key={id} {...listed} brief={brief} />;
				return Text ? (
					<Fold key={id} name={`${name} ${id}`} summary={cells}>
						{() => (
							<>
								<CallFacts {...listed} />
								<Text {...listed} />
							</>
						)}
					</Fold>
				) : (
					<div key={id}>{cells}</div>
				);
			})}
			{rest}
		</div>
	);
}

export function describeSubject({ command, paths = [] }: TraceCall): string {
	return firstLine(command ?? paths.map(shortenPath).join(" "));
}

function CallCells({ brief, ...listed }: CallProps & Pick<Props, "brief">): ReactNode {
	const { name, result } = listed.call;
	return (
		<span className="call">
			<code className="clip">{inertLine(name)}</code>
			<bdi className="muted clip subject">{describeSubject(listed.call)}</bdi>
			{!brief && <CallStatus {...listed} />}
			{result && <span className="right muted size">{formatCompact(result.tokens)} tokens</span>}
			{result && <span className="right dollars">{formatUsd(result.cost_usd)}</span>}
		</span>
	);
}

function CallFacts({ call: { result }, activity }: CallProps): ReactNode {
	if (!result) return null;
	return (
		<p className="note">
			Its result was carried by {plural(result.requests, "request")} of {activity.label}.
		</p>
	);
}
