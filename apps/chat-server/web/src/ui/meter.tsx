import type { ReactNode } from "react";

/** A picture of figures that always stand beside it as text. */
export function Meter({ spent, held = 0, limit }: { spent: number; held?: number; limit: number }): ReactNode {
	const share = spent >= limit ? 1 : spent / limit;
	return (
		<span className="meter" data-level={share === 1 ? "full" : share >= 0.8 ? "high" : "low"} aria-hidden>
			{share > 0 && <span style={{ width: `${share * 100}%` }} />}
			{held > 0 && <span className="held" style={{ width: `${(held / limit) * 100}%` }} />}
		</span>
	);
}
