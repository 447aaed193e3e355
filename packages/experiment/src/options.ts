import { CLIENTS, type ClientName } from "@fanmeter/events";
import type { PriceList } from "@fanmeter/metering";

/** Each client's program, which also names the option that gives its path. Null for a client with no driver. */
export const PROGRAMS = {
	"claude-code": "claude",
	codex: "codex",
	opencode: null,
	gemini: null,
} as const satisfies Record<ClientName, string | null>;

export type DrivenClient = { [Name in ClientName]: (typeof PROGRAMS)[Name] extends null ? never : Name }[ClientName];
export type Program = (typeof PROGRAMS)[DrivenClient];

export const DRIVEN_CLIENTS = CLIENTS.filter((name): name is DrivenClient => PROGRAMS[name] !== null);
export const isDriven = (name: string): name is DrivenClient => DRIVEN_CLIENTS.some((client) => client === name);

export const DRIVERS = [...DRIVEN_CLIENTS, "engine"] as const;
export const WORKLOADS = ["markers", "blocking"] as const;
export const SPAWN_FORMS = ["items", "listed", "plain", "preloaded", "direct"] as const;
export const CACHE_TTLS = ["default", "5m", "1h", "1h-main", "off"] as const;

export const DEFAULTS = {
	driver: "claude-code" as const,
	model: "claude-opus-4-6",
	/** For a driver whose provider does not serve `model`. */
	ownModels: { codex: "gpt-6-sol" } as Partial<Record<DriverName, string>>,
	units: 4,
	unitKb: 40,
	unitSeconds: 5,
	rounds: 6,
	suiteRounds: 1,
	crossoverRounds: 24,
	range: { unit_seconds: [0.25, 16], unit_kb: [2, 100] } satisfies Record<string, [number, number]>,
	seed: 1,
	gitTasks: 12,
	gitCommits: 200,
	liveMaxUsd: 25,
	timeoutSeconds: 900,
};

export const RUNS_FOLDER = "fanmeter-runs";
export const MAX_UNITS = 64;
export const MAX_ROUNDS = 200;
export const MAX_ARMS = 8;
export const MAX_TASKS = 500;
export const MAX_WARMUPS = 10;
export const UNIT_LIMITS = { unit_kb: [0.1, 2000], unit_seconds: [0.001, 3600] } as const;

export type CacheTtl = (typeof CACHE_TTLS)[number];
export type SpawnForm = (typeof SPAWN_FORMS)[number];
export type DriverName = (typeof DRIVERS)[number];

export type Environment = Record<string, string | undefined>;

/** The flags of `fanmeter run`, in camelCase. One that is left out takes the experiment file's value, or the default. */
export interface ExperimentOptions extends Partial<Record<Program, string>> {
	/** An experiment file. Without one, the work is a built-in workload. */
	file?: string;
	sim?: boolean;
	simSpeed?: number;
	simFault?: "parent-reads" | "lost-marker" | "overloaded" | "cut-stream";
	simProfile?: string;
	driver?: DriverName;
	/** Gives the path of a client that a simulated run prefers to the one on the PATH. It is asked only for a client in use. */
	findSimClient?: (name: Program) => string | Promise<string>;
	/** Your own prices, as `meter --prices` reads them. */
	priceList?: PriceList;
	/** Which of the file's tasks to run, if not all. */
	tasks?: string[];
	warmup?: number;
	spawnForm?: SpawnForm;
	model?: string;
	cacheTtl?: CacheTtl;
	workload?: (typeof WORKLOADS)[number];
	units?: number[];
	unitKb?: number;
	unitSeconds?: number;
	arms?: string[];
	rounds?: number | "auto";
	metric?: "score" | "wall" | "tokens" | "cost";
	range?: [number, number];
	seed?: number;
	maxUsd?: number;
	timeout?: number;
	out?: string;
}
