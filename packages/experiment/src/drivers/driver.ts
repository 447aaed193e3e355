import type { RunEvent } from "@fanmeter/events";
import type { DriverName, Environment } from "../options.js";
import type { Job } from "../process/supervise.js";
import type { ArmPlan, Work } from "../setup/experiment.js";

/** What runs the agents. Each run is a process that prints its stream, so all drivers are timed and stopped alike. */
export interface Driver {
	name: DriverName;
	/** What `claude --version` printed. */
	version?: string;
	launch(order: RunOrder): Launch;
	/** Judged on the command line that really ran. Undefined where the driver has no settings to keep out. */
	isIsolated(command: string[]): boolean | undefined;
	parseEvents(raw: string): RunEvent[];
	/** Whether the cap on dollars ended the run or may have slowed it, so that it measures nothing. */
	reachedCap(events: RunEvent[], maxUsd: number): boolean;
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
	timeoutSeconds: number;
}

interface Launch extends Pick<Job, "command" | "env" | "input"> {
	/** The first line of the raw stream, for what the stream does not say of itself. */
	header?: object;
}

export const SIMULATOR_KEY = "fanmeter-simulator";
