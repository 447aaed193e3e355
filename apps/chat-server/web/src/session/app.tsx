import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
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

	const claimAddress = useAddressOwner({ signedOut: !token && !rejected });

	if (linked !== null) return null;
	if (offered !== null || !token) {
		const signIn = (accepted: string): void => {
			setToken(accepted);
			setRejected(false);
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
			<Shell onUser={claimAddress} onSignOut={leave(false)} />
		</Session>
	);
}

/**
 * An address names one user's conversation, so it goes when they sign out, in any tab, or another signs in. A link that
 * was opened before signing in has no owner yet, and stays.
 */
function useAddressOwner({ signedOut }: { signedOut: boolean }): (user: string) => void {
	const owner = useRef<string>(undefined);
	const passTo = useCallback((user?: string) => {
		if (owner.current !== undefined && owner.current !== user) location.replace(HOME);
		owner.current = user;
	}, []);
	useEffect(() => {
		if (signedOut) passTo();
	}, [signedOut, passTo]);
	return passTo;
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
