import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { StartupError } from "./errors.js";

const { version }: { version: string } = createRequire(import.meta.url)("../package.json");

const SETTINGS = `
Settings, from the environment:
  FANMETER_MODEL      anthropic:ID, openai:ID, google:ID or ollama:ID. Unset means the simulator
  FANMETER_SIM_SPEED  how many times faster than life the simulator answers (default: 2)
  FANMETER_TOKENS     name:secret,name:secret. Unset means one token, printed as a link
  DATABASE_URL        a PostgreSQL that several servers can share. Unset means SQLite in --data

Examples:
  fanmeter-server
  FANMETER_MODEL=ollama:qwen3 fanmeter-server --config fanmeter.yaml`;

// `npm run` moves to the package's folder, and a relative path means the one that its caller was in.
const callersFolder = (process.env.npm_lifecycle_event === "serve" && process.env.INIT_CWD) || ".";
const parsePath = (path: string): string => resolve(callersFolder, path);
const defaultData = join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "fanmeter", "server");

function parsePort(text: string): number {
	if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
	throw new InvalidArgumentError("Expected a number from 0 to 65535.");
}

const program = new Command("fanmeter-server")
	.description("Chat with an agent that delegates, and watch its tree and its bill grow")
	.version(version)
	.option("--host <address>", "the address to listen on", "127.0.0.1")
	.option("--port <number>", "the port to listen on; 0 picks a free one", parsePort, 8787)
	.option("--data <folder>", "where SQLite keeps conversations", parsePath, defaultData)
	.addOption(
		new Option("--config <file>", "agent types, MCP servers, limits and budgets, as YAML or JSON")
			.env("FANMETER_CONFIG")
			.argParser(parsePath),
	)
	.addHelpText("after", SETTINGS)
	.configureHelp({ showGlobalOptions: true })
	.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
	.action(async (options) => (await import("./serve.js")).serve({ ...options, version }));

program
	.command("copy-to-postgres")
	.description("copy all of --data into the empty database at DATABASE_URL")
	.action(async () => {
		const { readEnvironment } = await import("./settings/environment.js");
		const url = readEnvironment(process.env).DATABASE_URL;
		if (!url) throw new StartupError("Set DATABASE_URL to the PostgreSQL database to copy into.");
		const { copyToPostgres } = await import("./cluster/copy.js");
		const { conversations, runs, events } = await copyToPostgres(program.opts().data, url);
		console.log(
			`Copied ${conversations} conversations, ${runs} runs and ${events} events. The folder stays, as a backup.`,
		);
	});

try {
	await program.parseAsync();
	process.exit(0);
} catch (error) {
	if (!(error instanceof StartupError)) throw error;
	console.error(error.message);
	process.exit(2);
}
