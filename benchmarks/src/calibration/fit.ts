import { DEFAULT_PROFILE, type Profile } from "@fanmeter/simulator";
import { median } from "@fanmeter/stats";
import { ARMS, type Arm, publishedRuns } from "./corpus.js";
import type { Observation } from "./observe.js";

/** Two medians barely tell a slow start from slow output, so the rate is held to what large models plausibly do. */
const OUTPUT_RATE_BOUNDS = { low: 30, high: 150 };

const runs = publishedRuns(4);
const wallsOf = (arm: Arm): number[] => runs.filter((run) => run.arm === arm).map(({ wall }) => wall);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const round = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** Some subagents searched their file and did not read it, so the fan-out runs show what one file adds. */
export function fitBytesPerToken(): number {
	const fanout = runs.filter(({ arm }) => arm === "fanout");
	const slopes = fanout.flatMap((more) =>
		fanout
			.filter((fewer) => fewer.read_tool_uses < more.read_tool_uses)
			.map((fewer) => (more.context - fewer.context) / (more.read_tool_uses - fewer.read_tool_uses)),
	);
	return round(median(fanout.map(({ fixture_kb, n }) => (1024 * fixture_kb) / n)) / median(slopes), 2);
}

/** Each arm gives one equation: its median wall clock = client + prompts + requests × first token + output / rate. */
export function fitProfile(observation: Observation): Profile {
	const equationOf = (arm: Arm): { requests: number; output: number; seconds: number; wall: number } => {
		const { requests, output_tokens, uncached_tokens, client_seconds } = observation[arm];
		const wall = median(wallsOf(arm));
		return {
			requests,
			output: output_tokens,
			wall,
			seconds: wall - client_seconds - uncached_tokens / DEFAULT_PROFILE.promptTokensPerSecond,
		};
	};
	const [a, b] = [equationOf("fanout"), equationOf("inline")];
	const secondsPerToken =
		(a.seconds * b.requests - b.seconds * a.requests) / (a.output * b.requests - b.output * a.requests);
	const rate = 1 / Math.min(Math.max(secondsPerToken, 1 / OUTPUT_RATE_BOUNDS.high), 1 / OUTPUT_RATE_BOUNDS.low);
	// Least squares on the relative errors, which is exact unless the rate is at a bound.
	const firstToken =
		sum([a, b].map((arm) => (arm.requests * (arm.seconds - arm.output / rate)) / arm.wall ** 2)) /
		sum([a, b].map((arm) => (arm.requests / arm.wall) ** 2));
	return {
		...DEFAULT_PROFILE,
		bytesPerToken: fitBytesPerToken(),
		firstTokenSeconds: round(firstToken, 2),
		outputTokensPerSecond: round(rate, 3),
		noise: round(fitNoise(observation), 2),
	};
}

/** A run averages the noise of its requests, so one request varies by the root of their number times as much. */
function fitNoise(observation: Observation): number {
	const variances = ARMS.map((arm) => {
		const logs = wallsOf(arm).map(Math.log);
		const mean = sum(logs) / logs.length;
		return (observation[arm].requests * sum(logs.map((log) => (log - mean) ** 2))) / (logs.length - 1);
	});
	return Math.sqrt(sum(variances) / variances.length);
}
