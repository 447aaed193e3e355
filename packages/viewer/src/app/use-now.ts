import { useEffect, useState } from "react";

/** The time, renewed every `ms`, or never if that is null. */
export function useNow(ms: number | null): number {
	const [now, setNow] = useState(Date.now);
	useEffect(() => {
		if (ms === null) return;
		const timer = setInterval(() => setNow(Date.now()), ms);
		return () => clearInterval(timer);
	}, [ms]);
	return now;
}
