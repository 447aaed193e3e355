import { type ReactNode, useEffect, useEffectEvent, useState, useTransition } from "react";
import { Client, Refusal } from "../api/client.js";
import { Brand } from "../ui/brand.js";
import { Notice } from "../ui/notice.js";
import { tokenInLink } from "./route.js";

const WRONG_TOKEN = "The server does not accept this token. Copy it again, or ask whoever runs the server.";
const LOST_TOKEN = "The server no longer accepts your token. Sign in again; anything you were writing is kept.";

interface Props {
	/** A token from a link, to try at once. */
	offered: string | null;
	rejected: boolean;
	onSignIn(token: string): void;
}

export function SignIn({ offered, rejected, onSignIn }: Props): ReactNode {
	const [text, setText] = useState(offered ?? "");
	const [problem, setProblem] = useState(rejected && offered === null ? LOST_TOKEN : null);
	const [checking, startChecking] = useTransition();
	const submit = (): void =>
		startChecking(async () => {
			const token = tokenInLink(text.trim()) ?? text.trim();
			const found = await problemWith(token);
			if (found) setProblem(found);
			else onSignIn(token);
		});
	const submitOffered = useEffectEvent(submit);
	useEffect(() => {
		if (offered !== null) submitOffered();
	}, [offered]);

	if (offered !== null && problem === null) return <main className="splash">Signing in…</main>;
	return (
		<main className="splash">
			<form
				className="sign-in"
				onSubmit={(event) => {
					event.preventDefault();
					submit();
				}}
			>
				<Brand />
				<h1>Sign in</h1>
				<p className="muted">Open the link that the server printed when it started, or paste your token here.</p>
				<label>
					Token or link
					<input
						type="password"
						autoComplete="current-password"
						required
						value={text}
						onChange={(event) => setText(event.target.value)}
					/>
				</label>
				{problem && !checking && <Notice tone="error">{problem}</Notice>}
				<button type="submit" className="button primary">
					Sign in
				</button>
			</form>
		</main>
	);
}

async function problemWith(token: string): Promise<string | null> {
	// fetch would throw on such a header, and that would look like a lost connection.
	if (!/^[ -~]+$/.test(token)) return WRONG_TOKEN;
	return new Client(token).json("me").then(
		() => null,
		(error: Error) => (error instanceof Refusal && error.status === 401 ? WRONG_TOKEN : error.message),
	);
}
