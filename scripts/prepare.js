// npm runs this when it installs the repository from git: build the CLI, and install no more than that needs.
import { execSync } from "node:child_process";
import { basename } from "node:path";

// pnpm runs it too, after the very install that it starts.
if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm")) {
	// During a global install the nested npx would inherit "global", fail, and leave a broken entry in its cache.
	// npm also passes "force", with which pnpm would download the binaries of every platform.
	const options = { stdio: "inherit", env: { ...process.env, npm_config_global: "false", npm_config_force: "false" } };
	execSync("node scripts/setup.js cli", options);
	execSync("npm run build -- --filter=fanmeter", options);
}
