import type { RunEvent } from "@fanmeter/events";
import type { PriceList } from "@fanmeter/metering";
import type { DriverName, Environment, ExperimentOptions } from "../options.js";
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

/** What is known of a driver before it is opened. */
export interface DriverKind {
	/** The configuration in a project's folder that it reads. */
	configuration: string[];
	/** What it can do of what an arm may ask for. The rest is refused, since the arm would not be what its file says. */
	takes: ("effort" | "mcp_servers" | "agents")[];
	/** The rough size of its own prompts, from the published corpus. It serves the estimate alone. */
	baseTokens: { main: number; subagent: number };
	/** A gateway may serve these to a live run. The simulator stands in for the client's own provider, which does not. */
	foreignModels?: RegExp;
	/** Set where even a live run gets a new HOME. It names the variable that would lead back to the user's. */
	homeVariable?: string;
	/** The model that an overlay's configuration names. */
	readModel?(overlay: string): Promise<string | undefined>;
}

export interface ClientKind extends DriverKind {
	/** What to do when its program is missing or broken. */
	remedy: string;
	/** Refuses what the client could not run. */
	open(client: Client, arms: ArmPlan[], options: ExperimentOptions, env: Environment): Promise<Driver>;
}

export const SIMULATOR_KEY = "fanmeter-simulator";
