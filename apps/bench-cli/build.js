import { existsSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

// Each file in src/entries is started on its own, as a worker or a child process, and lands beside main.js.
const entries = existsSync("src/entries") ? readdirSync("src/entries").map((name) => `src/entries/${name}`) : [];

rmSync("dist", { recursive: true, force: true });
await build({
	entryPoints: ["src/main.ts", ...entries],
	entryNames: "[name]",
	outdir: "dist",
	bundle: true,
	// One chunk for each dynamic import, so a command's code is loaded only when it runs.
	splitting: true,
	format: "esm",
	platform: "node",
	target: "node20",
	loader: { ".css": "text" },
	// CommonJS dependencies call require() for Node's own modules.
	banner: {
		js: 'import { createRequire as __requireFrom } from "node:module"; const require = __requireFrom(import.meta.url);',
	},
	logLevel: "warning",
});
