import type { RunEvent } from "@fanmeter/events";
import type { PriceList } from "@fanmeter/metering";
import type { DriverName, Environment } from "../options.js";
import type { Job } from "../process/supervise.js";
import type { ArmPlan, Work } from "../setup/experiment.js";

/** What runs the agents. Each run is a process that prints its stream, so all drivers are timed and stopped alike. */
export type Driver = Launcher & (StreamReader | FileReader);

interface Launcher {
	name: DriverName | "command";
	/** What the client's `--version` printed. */
	version?: string;
	launch(order: RunOrder): Launch | Promise<Launch>;
	/** Judged on the command line that really ran. Undefined where the driver has no settings to keep out. */
	isIsolated(command: string[]): boolean | undefined;
	/** Whether the cap on dollars ended the run or may have slowed it, so that it measures nothing. */
	reachedCap(events: RunEvent[], maxUsd: number): boolean;
}

interface StreamReader {
	parseEvents(raw: string): RunEvent[];
}

interface FileReader {
	/** The events of each session that the process held, of which the last gives its reply. */
	readRuns(rawPath: string): Promise<RunEvent[][]>;
}

export interface Client {
	program: string;
	version: string;
}

export interface RunOrder {
	arm: ArmPlan;
	work: Work;
	/** The copy of the work that the run starts in. */
	cwd: string;
	/** The user's environment, of which a simulated run takes the PATH alone. */
	env: Environment;
	/** A new, empty folder. */
	home: string;
	/** Undefined for a live run. */
	simulatorUrl: string | undefined;
	maxUsd: number | undefined;
	priceList: PriceList | undefined;
	timeoutSeconds: number;
}

interface Launch extends Pick<Job, "command" | "env" | "input"> {
	/** The first line of the raw stream, for what the stream does not say of itself. */
	header?: object;
	/** What else it writes that is to be kept beside the stream, by the ending of the name that it gets there. */
	records?: Record<string, string>;
}

/** The configuration in a project's folder that each driver reads. */
export const CONFIGURATION: Record<DriverName, string[]> = {
	"claude-code": ["CLAUDE.md", ".claude", ".mcp.json"],
	codex: ["AGENTS.md", ".codex"],
	engine: ["AGENTS.md", "CLAUDE.md"],
};

export const ANY_CONFIGURATION = [...new Set(Object.values(CONFIGURATION).flat())];

export const SIMULATOR_KEY = "fanmeter-simulator";
