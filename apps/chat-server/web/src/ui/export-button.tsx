import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useClient } from "../api/queries.js";
import { Notice } from "./notice.js";

/** A plain link cannot carry the token, so the file is fetched and then handed to the browser. */
export function ExportButton({ kind, id }: { kind: "run" | "conversation"; id: string }): ReactNode {
	const client = useClient();
	const { mutate, isPending, error, reset } = useMutation({
		mutationFn: async () => {
			const file = await (await client.fetch(`${kind}s/${id}/export`)).blob();
			const href = URL.createObjectURL(file);
			Object.assign(document.createElement("a"), { href, download: `fanmeter-${kind}-${id}.jsonl` }).click();
			setTimeout(() => URL.revokeObjectURL(href), 60_000);
		},
	});
	return (
		<div className="action">
			<button
				type="button"
				className="button quiet"
				aria-disabled={isPending}
				title={`Save the ${kind}'s events, for fanmeter trace and fanmeter meter`}
				onClick={() => isPending || mutate()}
				onBlur={() => error && reset()}
			>
				<Download />
				{kind === "run" ? "Export turn" : "Export all"}
			</button>
			{error && <Notice tone="error">Not exported. {error.message}</Notice>}
		</div>
	);
}
