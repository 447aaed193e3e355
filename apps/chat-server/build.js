import { rmSync } from "node:fs";
import { build } from "esbuild";
import { writeLicences } from "../../scripts/licences.js";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
	entryPoints: ["src/main.ts", "src/single/writer-thread.ts"],
	// It is native code.
	external: ["libsql"],
	entryNames: "[name]",
	outdir: "dist",
	bundle: true,
	// BullMQ and pg are in the cluster's own chunk, so nobody installs them and one server never loads them.
	splitting: true,
	format: "esm",
	platform: "node",
	target: "node20",
	// CommonJS dependencies call require() for Node's own modules.
	banner: {
		js: 'import { createRequire as __requireFrom } from "node:module"; const require = __requireFrom(import.meta.url);',
	},
	minifyWhitespace: true,
	metafile: true,
	logLevel: "warning",
});
writeLicences(Object.keys(metafile.inputs));
