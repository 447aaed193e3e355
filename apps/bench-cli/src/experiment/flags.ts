export const DRIVERS = ["claude-code", "engine"] as const;
export const WORKLOADS = ["markers", "blocking"] as const;
export const SPAWN_FORMS = ["items", "listed", "plain"] as const;
export const CACHE_TTLS = ["default", "5m", "1h", "1h-main", "off"] as const;

export const DEFAULTS = {
	model: "claude-opus-4-6",
	units: 4,
	unitKb: 40,
	unitSeconds: 5,
	rounds: 6,
	crossoverRounds: 24,
	range: { unit_seconds: [0.25, 16], unit_kb: [2, 100] } satisfies Record<string, [number, number]>,
	seed: 1,
	liveMaxUsd: 25,
	timeoutSeconds: 900,
};

export const RUNS_FOLDER = "fanmeter-runs";
export const MAX_UNITS = 64;
export const MAX_ROUNDS = 200;
export const MAX_ARMS = 8;
export const UNIT_LIMITS = { unit_kb: [0.1, 2000], unit_seconds: [0.001, 3600] } as const;

export type CacheTtl = (typeof CACHE_TTLS)[number];
export type SpawnForm = (typeof SPAWN_FORMS)[number];
export type DriverName = (typeof DRIVERS)[number];

/** The flags of `run` and `crossover`. One that was not given is undefined, so that an experiment file can fill it. */
export interface ExperimentFlags {
	sim?: boolean;
	simSpeed?: number;
	simFault?: "parent-reads" | "lost-marker" | "overloaded" | "cut-stream";
	simProfile?: string;
	driver?: DriverName;
	claude?: string;
	model?: string;
	cacheTtl?: CacheTtl;
	workload?: (typeof WORKLOADS)[number];
	units?: number[];
	unitKb?: number;
	unitSeconds?: number;
	arms?: string[];
	rounds?: number | "auto";
	metric?: "wall" | "tokens" | "cost";
	range?: [number, number];
	seed?: number;
	maxUsd?: number;
	timeout?: number;
	out?: string;
	yes?: boolean;
	format: "table" | "json" | "markdown";
}
