import { formatClock, formatLimit } from "@fanmeter/metering/figures";
import { LogOut, Moon, Plus, Sun } from "lucide-react";
import type { ReactNode } from "react";
import type { Me } from "../api/types.js";
import { HOME } from "../session/route.js";
import { Brand } from "../ui/brand.js";
import { formatStoredCost } from "../ui/figures.js";
import { IconButton } from "../ui/icon-button.js";
import { Meter } from "../ui/meter.js";
import { ConversationList } from "./conversation-list.js";
import { useTheme } from "./theme.js";

export function Sidebar({ me, onSignOut, onNavigate }: { me: Me; onSignOut(): void; onNavigate(): void }): ReactNode {
	const { other, toggle } = useTheme();
	return (
		<div className="sidebar">
			<div className="bar">
				<Brand />
				<form method="dialog" className="drawer-close">
					<button type="submit" className="button quiet">
						Close
					</button>
				</form>
			</div>
			<a className="button new-conversation" href={HOME} onClick={onNavigate}>
				<Plus /> New conversation
			</a>
			<ConversationList onNavigate={onNavigate} />
			<Budget me={me} />
			<div className="account">
				<p>
					<span className="clip">{me.user}</span>
					<span className="clip muted" title={me.model}>
						{me.simulated ? "Simulated model" : me.model}
					</span>
				</p>
				<IconButton icon={other === "dark" ? Moon : Sun} label={`Use the ${other} theme`} onClick={toggle} />
				<IconButton icon={LogOut} label="Sign out" onClick={onSignOut} />
			</div>
		</div>
	);
}

function Budget({ me }: { me: Me }): ReactNode {
	if (!me.priced) return <p className="budget muted">This model has no known price, so spend is not counted.</p>;
	const spent = me.spent_today_usd >= me.daily_budget_usd;
	return (
		<section className="budget" aria-label="Daily budget">
			<p>
				<span>{spent ? "Budget spent" : "Spent today"}</span>
				<strong>{formatStoredCost({ cost_usd: me.spent_today_usd, exact: me.spent_today_exact })}</strong>
			</p>
			<Meter spent={me.spent_today_usd} limit={me.daily_budget_usd} />
			<p className="muted">
				<span>Resets at {formatClock(me.budget_resets_at)}</span>
				<span>of {formatLimit(me.daily_budget_usd)}</span>
			</p>
		</section>
	);
}
