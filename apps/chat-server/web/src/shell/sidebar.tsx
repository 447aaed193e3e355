import { LogOut, Moon, Plus, Sun } from "lucide-react";
import type { ReactNode } from "react";
import type { Me } from "../api/types.js";
import { HOME } from "../session/route.js";
import { Brand } from "../ui/brand.js";
import { IconButton } from "../ui/icon-button.js";
import { Budget } from "./budget.js";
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
			<ConversationList user={me.user} onNavigate={onNavigate} />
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
