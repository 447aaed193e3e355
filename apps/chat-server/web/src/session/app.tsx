import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import useLocalStorageState from "use-local-storage-state";
import { Client } from "../api/client.js";
import { ClientContext, createQueryClient } from "../api/queries.js";
import { Shell } from "../shell/shell.js";
import { useAppliedTheme } from "../shell/theme.js";
import { HOME, tokenInLink, useFragment } from "./route.js";
import { SignIn } from "./sign-in.js";

export function App(): ReactNode {
	useAppliedTheme();
	const [token, setToken, { removeItem: forgetToken }] = useLocalStorageState<string>("fanmeter.token");
	const [rejected, setRejected] = useState(false);
	const [offered, setOffered] = useState<string | null>(null);
	const linked = tokenInLink(useFragment());
	useEffect(() => {
		if (linked === null) return;
		setOffered(linked);
		// Replacing keeps the token out of the address bar and away from the back button.
		location.replace(HOME);
	}, [linked]);

	if (linked !== null) return null;
	if (offered !== null || !token) {
		const signIn = (accepted: string): void => {
			setToken(accepted);
			setOffered(null);
		};
		return <SignIn key={offered} offered={offered} rejected={rejected} onSignIn={signIn} />;
	}
	const leave = (wasRejected: boolean) => (): void => {
		setRejected(wasRejected);
		forgetToken();
	};
	return (
		<Session key={token} token={token} onRejected={leave(true)}>
			<Shell onSignOut={leave(false)} />
		</Session>
	);
}

/** Each token has a cache of its own, so that one user never sees what was fetched for another. */
function Session(props: { token: string; onRejected(): void; children: ReactNode }): ReactNode {
	const [client] = useState(() => new Client(props.token, props.onRejected));
	const [queries] = useState(createQueryClient);
	return (
		<ClientContext value={client}>
			<QueryClientProvider client={queries}>{props.children}</QueryClientProvider>
		</ClientContext>
	);
}
