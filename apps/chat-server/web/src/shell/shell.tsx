import { Menu, WifiOff } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useMediaQuery } from "usehooks-ts";
import { useConnected, useConversation, useMe } from "../api/queries.js";
import { MESSAGE_BOX_ID } from "../chat/composer.js";
import { ConversationView } from "../chat/conversation-view.js";
import { OutboxProvider, UnsentElsewhere } from "../chat/outbox-context.js";
import { Welcome } from "../chat/welcome.js";
import { useRoute } from "../session/route.js";
import { IconButton } from "../ui/icon-button.js";
import { Modal } from "../ui/modal.js";
import { Notice } from "../ui/notice.js";
import { SearchProvider } from "./search.js";
import { Sidebar } from "./sidebar.js";

export function Shell({ onUser, onSignOut }: { onUser(user: string): void; onSignOut(): void }): ReactNode {
	const { id } = useRoute();
	const { data: me, failureReason } = useMe();
	const user = me?.user;
	useEffect(() => {
		if (user !== undefined) onUser(user);
	}, [user, onUser]);
	const wide = useMediaQuery("(min-width: 1240px)");
	const [drawerOpen, setDrawerOpen] = useState(false);
	if (!me) {
		return (
			<main className="splash">
				{failureReason ? `${failureReason.message} Trying again…` : "Loading…"}
				{id !== null && <Preload id={id} />}
			</main>
		);
	}

	const closeDrawer = (): void => setDrawerOpen(false);
	const sidebar = <Sidebar me={me} onSignOut={onSignOut} onNavigate={closeDrawer} />;
	const menu = !wide && <IconButton icon={Menu} label="Conversations" onClick={() => setDrawerOpen(true)} />;
	const broken = <Notice tone="error">The page could not draw this conversation. Reload to try again.</Notice>;
	return (
		<OutboxProvider user={me.user}>
			<SearchProvider>
				<div className="shell">
					{wide && (
						<nav aria-label="Conversations" className="rail">
							<button
								type="button"
								className="button skip"
								onClick={() => document.getElementById(MESSAGE_BOX_ID)?.focus()}
							>
								Skip to the message box
							</button>
							{sidebar}
						</nav>
					)}
					{!wide && drawerOpen && (
						<Modal label="Conversations" className="drawer" onClose={closeDrawer}>
							{sidebar}
						</Modal>
					)}
					<main className="main">
						<ConnectionBanner />
						<UnsentElsewhere />
						<ErrorBoundary key={id} fallback={broken}>
							{id === null ? <Welcome me={me} menu={menu} /> : <ConversationView id={id} me={me} menu={menu} />}
						</ErrorBoundary>
					</main>
				</div>
			</SearchProvider>
		</OutboxProvider>
	);
}

/** Asks for the conversation beside the user's details, and not after them. */
function Preload({ id }: { id: string }): ReactNode {
	useConversation(id);
	return null;
}

function ConnectionBanner(): ReactNode {
	if (useConnected()) return null;
	return (
		<p className="connection" role="alert">
			<WifiOff /> Connection lost. Reconnecting… What you see may be out of date.
		</p>
	);
}
