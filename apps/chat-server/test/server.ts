import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../bin/fanmeter-server.js", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "fanmeter-server-"));
const running = new Set<() => Promise<unknown>>();

export const temporaryFolder = (): string => mkdtempSync(join(scratch, "folder-"));

/** Kills the servers that are still running and removes every temporary folder. Call it once, after all tests. */
export async function cleanUp(): Promise<void> {
	await Promise.all([...running].map((kill) => kill()));
	rmSync(scratch, { recursive: true, force: true });
}

export interface ServerOptions {
	/** Nothing else of this process's environment is passed on. */
	env?: Record<string, string | undefined>;
	config?: object;
	data?: string;
	port?: number;
	nodeFlags?: string[];
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Starts the built server with a home and a data folder of its own. */
export async function startServer({
	env,
	config,
	data = temporaryFolder(),
	port = 0,
	nodeFlags = [],
}: ServerOptions = {}) {
	const home = temporaryFolder();
	const flags = ["--port", String(port), "--data", data];
	if (config) {
		writeFileSync(join(home, "config.json"), JSON.stringify(config));
		flags.push("--config", join(home, "config.json"));
	}
	const child = spawn(process.execPath, [...nodeFlags, BIN, ...flags], {
		env: { HOME: home, FANMETER_SIM_SPEED: "50", ...env },
	});
	const output = { stdout: "", stderr: "" };
	child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
	const exited = once(child, "close").then(([code]) => code as number | null);
	const signal = (name: NodeJS.Signals) => (): Promise<number | null> => {
		child.kill(name);
		return exited;
	};
	const kill = signal("SIGKILL");
	running.add(kill);

	const link = await new Promise<string>((resolve, reject) => {
		child.stdout.setEncoding("utf8").on("data", (text) => {
			output.stdout += text;
			const printed = /^Open (\S+)\n/m.exec(output.stdout)?.[1];
			if (printed) resolve(printed);
		});
		void exited.then((code) => reject(new Error(`The server exited with ${code}: ${output.stderr}`)));
	});
	const url = new URL(link).origin;
	const token = /#token=(.+)/.exec(link)?.[1] ?? env?.FANMETER_TOKENS?.split(/[:,]/)[1] ?? "";
	const api = (method: string, path: string, body?: unknown, headers: Record<string, string> = {}): Promise<Response> =>
		fetch(url + path, {
			method,
			headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
			body: body === undefined ? undefined : JSON.stringify(body),
		});
	return { url, token, link, data, api, output, child, exited, kill, stop: signal("SIGTERM") };
}
