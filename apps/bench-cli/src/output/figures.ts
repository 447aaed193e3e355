/** Cents for real money, and four decimals below a dollar, where a single request's cost lives. */
export function formatUsd(usd: number): string {
	const size = Math.abs(usd);
	if (size > 0 && size < 0.00005) return usd < 0 ? "-<$0.0001" : "<$0.0001";
	return `${usd < 0 ? "-" : ""}$${groupThousands(size.toFixed(size > 0 && size < 1 ? 4 : 2))}`;
}

export function formatCount(count: number): string {
	return groupThousands(String(Math.round(count)));
}

export function formatSeconds(seconds: number): string {
	if (seconds < 59.95) return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
	const whole = Math.round(seconds);
	if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
	const minutes = Math.round(whole / 60);
	return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatPercent(share: number): string {
	return `${(share * 100).toFixed(1)}%`;
}

// toLocaleString would load ICU's number data, which costs more than a small command's whole run.
function groupThousands(digits: string): string {
	return digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
